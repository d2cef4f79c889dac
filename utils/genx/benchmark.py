#!/usr/bin/env python3
"""Times GenXRegionCollapsing on chains of 1,000 to 100,000 regions.

The peer is `opt -passes=verify` on the same file, which reads and checks it and
is linear. Times are CPU seconds of the whole process, the best of --runs.
"""

import argparse
import resource
import subprocess
from typing import Callable, Iterator

V, WORDS = "<16 x i32>", "<32 x i16>"
HEAD = f"""
@g = global {V} zeroinitializer #0
attributes #0 = {{ "genx_volatile" }}
declare {V} @llvm.genx.rdregioni({V}, i32, i32, i32, i16, i32)
declare {V} @llvm.genx.wrregioni({V}, {V}, i32, i32, i32, i16, i32, i1)
declare {V} @llvm.genx.wrregioni.1({V}, i32, i32, i32, i32, i16, i32, i1)
declare {WORDS} @llvm.genx.rdregioni.w({WORDS}, i32, i32, i32, i16, i32)
declare void @use({V}) memory(none)
define {V} @chain({V} %v0, i32 %x, i16 %o0) {{
"""


def read(vector: str, shape: str, offset: str = "0") -> str:
    return f"call {V} @llvm.genx.rdregioni({V} {vector}, {shape}, i16 {offset}, i32 0)"


def write(old: str, new: str, shape: str, offset: str = "0") -> str:
    name, type = ("wrregioni.1", "i32") if new == "%x" else ("wrregioni", V)
    return (f"call {V} @llvm.genx.{name}({V} {old}, {type} {new}, {shape}, "
            f"i16 {offset}, i32 0, i1 true)")


ONE = "i32 0, i32 1, i32 1"
ROW = "i32 0, i32 16, i32 1"
TRANSPOSE = "i32 1, i32 4, i32 4"
REPEAT = "i32 0, i32 8, i32 1"


def reads(n: int) -> Iterator[str]:
    for i in range(n):
        yield f"%v{i + 1} = {read(f'%v{i}', REPEAT)}"


def shared_reads(n: int) -> Iterator[str]:
    for i, line in enumerate(reads(n)):
        yield f"{line}\ncall void @use({V} %v{i + 1})"


def indirect_reads(n: int) -> Iterator[str]:
    for i in range(n):
        yield f"%o{i + 1} = add i16 %o{i}, 4"
        yield f"%v{i + 1} = {read(f'%v{i}', ROW, f'%o{i + 1}')}"


def unmergeable_reads(n: int) -> Iterator[str]:
    for i in range(n):
        yield f"%v{i + 1} = {read(f'%v{i}', TRANSPOSE)}"


def reads_and_bitcasts(n: int) -> Iterator[str]:
    for i in range(0, n, 2):
        yield f"%a{i} = {read(f'%v{i}', 'i32 2, i32 4, i32 1')}"
        yield f"%b{i} = bitcast {V} %a{i} to {WORDS}"
        yield (f"%c{i} = call {WORDS} @llvm.genx.rdregioni.w({WORDS} %b{i}, "
               "i32 4, i32 8, i32 1, i16 0, i32 0)")
        yield f"%v{i + 2} = bitcast {WORDS} %c{i} to {V}"


def overwrites(n: int) -> Iterator[str]:
    for i in range(n):
        yield f"%v{i + 1} = {write(f'%v{i}', '%x', ONE, '8')}"


def nested_writes(n: int) -> Iterator[str]:
    depth = n // 2
    yield f"%r0 = freeze {V} %v0"
    for i in range(depth):
        yield f"%r{i + 1} = {read(f'%r{i}', TRANSPOSE)}"
    yield f"%v{n - depth} = {write(f'%r{depth}', '%x', ONE, '4')}"
    for i in reversed(range(depth)):
        yield f"%v{n - i} = {write(f'%r{i}', f'%v{n - i - 1}', TRANSPOSE)}"


def volatile_blocks(n: int) -> Iterator[str]:
    yield f"%r = load {V}, ptr @g\n%v1 = {read('%r', REPEAT)}"
    for i in range(1, n):
        yield f"br label %b{i}\nb{i}:\n%v{i + 1} = {read(f'%v{i}', REPEAT)}"


CHAINS: list[Callable[[int], Iterator[str]]] = [
    reads, shared_reads, indirect_reads, unmergeable_reads, reads_and_bitcasts,
    overwrites, nested_writes, volatile_blocks,
]


def cpu_seconds(opt: str, passes: str, text: str) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    subprocess.run([opt, f"-passes={passes}", "-disable-output"],
                   input=text.encode(), check=True)
    return used() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--opt", default="build/bin/opt")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()

    def best(passes: str, text: str) -> float:
        return min(cpu_seconds(args.opt, passes, text) for _ in range(args.runs))

    start_up = best("verify", "")
    print(f"Start-up, {start_up:.3f} s, is subtracted.")
    print("| Chain | 1,000 | 10,000 | 100,000 | Last step | Peer's last step "
          "| Ratio to peer |\n" + "|---" * 7 + "|")
    for chain in CHAINS:
        texts = [HEAD + "\n".join(chain(n)) + f"\nret {V} %v{n}\n}}"
                 for n in (1000, 10000, 100000)]
        ours = [best("GenXRegionCollapsing", text) - start_up for text in texts]
        peer = [best("verify", text) - start_up for text in texts[1:]]
        print(f"| {chain.__name__.replace('_', ' ')} |",
              *(f"{seconds:.3f} s |" for seconds in ours),
              f"{ours[2] / ours[1]:.1f}x | {peer[1] / peer[0]:.1f}x |",
              f"{ours[2] / peer[1]:.1f} |", flush=True)


if __name__ == "__main__":
    main()

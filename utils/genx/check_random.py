#!/usr/bin/env python3
"""Runs random region programs, lowered with and without collapsing first, and
compares both results with the index formula."""

import argparse
import re
import subprocess
import sys

from region_programs import Program

RUNTIME = """
@buffer = internal global [1024 x i8] zeroinitializer
declare i64 @write(i32, ptr, i64)
define internal void @emit(i64 %size) {
  call i64 @write(i32 1, ptr @buffer, i64 %size)
  ret void
}
"""
BATCH = 250


def module(programs: list[Program]) -> str:
    top_level = sorted({line for p in programs for line in p.top_level})
    main = ["define i32 @main() {", *(p.call() for p in programs), "ret i32 0\n}"]
    return "\n".join([RUNTIME, *top_level, *(p.text() for p in programs), *main])


def run(command: list[str], stdin: bytes) -> bytes:
    """Run a tool that must succeed without a diagnostic."""
    result = subprocess.run(command, input=stdin, capture_output=True, timeout=600)
    if result.returncode or result.stderr:
        sys.exit(f"{' '.join(command)}: status {result.returncode}\n"
                 f"{result.stderr.decode()}")
    return result.stdout


def wrong_seeds(programs: list[Program], output: bytes) -> list[int]:
    if len(output) != sum(len(p.expected) for p in programs):
        return [p.seed for p in programs]
    stream = iter(output)
    return [p.seed for p in programs
            if any([want not in (got, None) for want, got in zip(p.expected, stream)])]


def count_regions(text: bytes) -> int:
    return len(re.findall(rb"call .*@llvm\.genx\.(?:rd|wr)region", text))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10000)
    parser.add_argument("--seed", type=int, default=0, help="of the first program")
    parser.add_argument("--opt", default="build/bin/opt")
    parser.add_argument("--lli", default="lli-22")
    parser.add_argument("--print", action="store_true",
                        help="print the programs instead of running them")
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.count)
    if args.print:
        print(module([Program(seed) for seed in seeds]))
        return 0

    failed: set[int] = set()
    before = after = 0
    for start in range(0, len(seeds), BATCH):
        programs = [Program(seed) for seed in seeds[start:start + BATCH]]
        original = module(programs).encode()
        collapsed = run([args.opt, "-S", "-passes=GenXRegionCollapsing"], original)
        before += count_regions(original)
        after += count_regions(collapsed)
        for name, text in ("original", original), ("collapsed", collapsed):
            lowered = run([args.opt, "-passes=genx-lower-regions"], text)
            for seed in wrong_seeds(programs, run([args.lli, "-O0"], lowered)):
                print(f"seed {seed}: the {name} program gives wrong values")
                failed.add(seed)
    print(f"{len(seeds)} programs, {len(failed)} wrong; "
          f"{before} regions collapsed to {after}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

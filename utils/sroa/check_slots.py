#!/usr/bin/env python3
"""Runs random programs before and after `mlir-opt --sroa --mem2reg`, or with
--against, compares how many allocas two mlir-opt programs leave in them."""

import argparse
import contextlib
import re
import subprocess
import sys

from slot_programs import Program

PASSES = ["--sroa", "--mem2reg"]
BATCH = 100
SEPARATOR = "// -----\n"
ALIGNMENTS = {"i1": 8, "i8": 8, "i16": 16, "i32": 32, "i64": 64, "i128": 128,
              "f64": 64, "f80": 128}
SPEC = ", ".join(f"{type} = dense<{bits}> : vector<2xi64>"
                 for type, bits in ALIGNMENTS.items())
HEAD = f"""module attributes {{
  llvm.data_layout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128",
  dlti.dl_spec = #dlti.dl_spec<{SPEC}>
}} {{
llvm.func @putchar(i32) -> i32
"""


def module(programs: list[Program]) -> str:
    """Return a module whose `main` prints what each program returns."""
    main = ["llvm.func @main() -> i32 {",
            "%yes = llvm.mlir.constant(true) : i1",
            "%zero = llvm.mlir.constant(0 : i32) : i32"]
    for n in (program.seed for program in programs):
        main += [f"%r{n} = llvm.call @p{n}(%yes) : (i1) -> i1",
                 f"%c{n} = llvm.zext %r{n} : i1 to i32",
                 f"llvm.call @putchar(%c{n}) : (i32) -> i32"]
    main += ["llvm.return %zero : i32", "}"]
    return "\n".join([HEAD, *(program.text() for program in programs), *main, "}\n"])


def run(command: list[str], stdin: str) -> str:
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True,
                          check=True, timeout=600).stdout


def results(text: str, args: argparse.Namespace) -> list[int]:
    ir = run([args.mlir_translate, "--mlir-to-llvmir"], text)
    return [ord(result) for result in run([args.lli, "-O0"], ir)]


def count_allocas(text: str) -> list[int]:
    functions = re.split(r"llvm\.func @p\d", text)[1:]
    return [function.count("llvm.alloca") for function in functions]


def check_results(seeds: range, args: argparse.Namespace) -> int:
    failed: set[int] = set()
    checks = emptied = 0
    for start in range(0, len(seeds), BATCH):
        batch = seeds[start:start + BATCH]
        programs = [Program(seed, ordinary=False) for seed in batch]
        original = module(programs)
        optimised = run([args.mlir_opt, *PASSES], original)
        checks += sum(program.checks for program in programs)
        emptied += count_allocas(optimised).count(0)
        for name, text in ("original", original), ("optimised", optimised):
            for seed, result in zip(batch, results(text, args), strict=True):
                if result:
                    print(f"seed {seed}: the {name} program loads a wrong value")
                    failed.add(seed)
    print(f"{len(seeds)} programs, {len(failed)} wrong; {checks} loads checked; "
          f"no alloca left in {emptied}")
    return len(failed)


def run_peer(programs: list[Program], peer: str) -> dict[int, str]:
    """Return the output of `peer` by seed, leaving out where it fails."""
    text = SEPARATOR.join(module([program]) for program in programs)
    # On some programs MLIR 22 crashes or hangs, and not on every run.
    with contextlib.suppress(subprocess.TimeoutExpired):
        result = subprocess.run([peer, "--split-input-file", *PASSES], input=text,
                                text=True, capture_output=True, timeout=20)
        outputs = result.stdout.split(SEPARATOR)
        if result.returncode >= 0 and len(outputs) == len(programs):
            return {program.seed: output
                    for program, output in zip(programs, outputs) if output.strip()}
    half = len(programs) // 2
    if not half:
        return {}
    return run_peer(programs[:half], peer) | run_peer(programs[half:], peer)


def compare_allocas(seeds: range, args: argparse.Namespace) -> int:
    compared = ours = theirs = worse = 0
    for start in range(0, len(seeds), BATCH):
        batch = seeds[start:start + BATCH]
        programs = [Program(seed, ordinary=True) for seed in batch]
        counts = count_allocas(run([args.mlir_opt, *PASSES], module(programs)))
        for seed, output in run_peer(programs, args.against).items():
            left, [peer_left] = counts[batch.index(seed)], count_allocas(output)
            if left > peer_left and any(results(output, args)):
                continue
            compared, ours, theirs = compared + 1, ours + left, theirs + peer_left
            if left > peer_left:
                print(f"seed {seed}: {left} allocas left, against {peer_left}")
                worse += 1
    print(f"{compared} programs compared, {worse} with more allocas left; "
          f"{ours} allocas against {theirs}. The peer failed on the rest, "
          "or removed more and gave a wrong result.")
    return worse if compared else 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0, help="of the first program")
    parser.add_argument("--mlir-opt", default="build/bin/mlir-opt")
    parser.add_argument("--mlir-translate", default="build/bin/mlir-translate")
    parser.add_argument("--lli", default="lli-22")
    parser.add_argument("--against", metavar="MLIR_OPT",
                        help="the peer; uses only types that MLIR 22 gets right")
    parser.add_argument("--print", action="store_true",
                        help="print the programs instead of running them")
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.count)
    if args.print:
        print(module([Program(seed, bool(args.against)) for seed in seeds]))
        return 0
    check = compare_allocas if args.against else check_results
    return 1 if check(seeds, args) else 0


if __name__ == "__main__":
    sys.exit(main())

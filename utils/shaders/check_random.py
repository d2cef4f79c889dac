#!/usr/bin/env python3
"""Check random shaders on lavapipe against the same programs in C.

Each shader must be valid at -Od and -O3, and print what stock Clang's build of
the C program prints. So must our own build of the C with logical pointers.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from random_programs import OUTPUT_WORDS, generate
from shader_tools import Failure, Tools, run

LEVELS = ["-Od", "-O3"]


def check(tools: Tools, stock: str, seed: int, directory: Path) -> None:
    program = generate(seed)
    shader, source, binary = (directory / f"{seed}.{x}" for x in ["hlsl", "c", "out"])
    shader.write_text(program.hlsl)
    source.write_text(program.c)
    run([stock, "-w", source, "-o", binary])
    expected = run([binary]).split()

    modules = [directory / f"{seed}{level}.spv" for level in LEVELS]
    for level, module in zip(LEVELS, modules):
        tools.compile(shader, module, level)
    results = tools.dispatch(modules, f"-words={OUTPUT_WORDS}", "-as=uint")
    flags = ["-w", "-O1", "-fexperimental-logical-pointer"]
    run([tools.bin / "clang", *flags, source, "-o", binary])
    results.append(run([binary]).split())
    for build, words in zip([*LEVELS, "C"], results):
        if words != expected:
            raise Failure(f"{build} gave {words}, not {expected}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--stock", default="clang-22", help="the reference compiler")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--keep", type=Path, help="a directory for the programs")
    args = parser.parse_args()

    failures = 0
    for seed in range(args.first, args.first + args.count):
        with tempfile.TemporaryDirectory() as scratch:
            try:
                check(Tools(args.build), args.stock, seed, args.keep or Path(scratch))
            except Failure as failure:
                print(f"seed {seed}: {failure}", flush=True)
                failures += 1
    print(f"{args.count - failures} of {args.count} programs agree")
    sys.exit(failures != 0)


if __name__ == "__main__":
    main()

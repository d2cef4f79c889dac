#!/usr/bin/env python3
"""Check random shaders on lavapipe against the same programs in C.

Each shader must be valid at -Od and -O3, and print what stock Clang's build of
the C program prints. For every tenth, so must our own build of the C with logical
pointers.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from random_programs import OUTPUT_WORDS, generate
from shader_tools import Command, Failure, Tools, run

LEVELS = ["-Od", "-O3"]
# Opening the device costs more than running a shader.
BATCH = 25


def run_c(compiler: Command, source: Path) -> list[str]:
    binary = source.with_suffix(".out")
    run([*compiler, "-w", "-fuse-ld=lld", source, "-o", binary])
    return run([binary]).split()


def check(tools: Tools, stock: str, seeds: range, directory: Path) -> set[int]:
    """Print what is wrong, and return the seeds that it is wrong for."""
    failed = set()
    modules: dict[Path, tuple[int, list[str]]] = {}
    for seed in seeds:
        shader, source = directory / f"{seed}.hlsl", directory / f"{seed}.c"
        for path, text in zip([shader, source], generate(seed)):
            path.write_text(text)
        try:
            expected = run_c([stock], source)
            ours: Command = [
                tools.bin / "clang",
                "-O1",
                "-fexperimental-logical-pointer",
            ]
            if seed % 10 == 0 and run_c(ours, source) != expected:
                raise Failure("the C program differs with logical pointers")
            for level in LEVELS:
                module = directory / f"{seed}{level}.spv"
                tools.compile(shader, module, level)
                modules[module] = seed, expected
        except Failure as failure:
            print(f"seed {seed}: {failure}", flush=True)
            failed.add(seed)

    options = [f"-words={OUTPUT_WORDS}", "-as=uint"]
    results = tools.dispatch(list(modules), *options) if modules else []
    for (module, (seed, expected)), words in zip(modules.items(), results):
        if words != expected:
            print(
                f"seed {seed}: {module.name} gave {words}, not {expected}", flush=True
            )
            failed.add(seed)
    return failed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--stock", default="clang-22", help="the reference compiler")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--keep", type=Path, help="a directory for the programs")
    args = parser.parse_args()

    failures = 0
    tools, seeds = Tools(args.build), range(args.first, args.first + args.count)
    for start in range(0, args.count, BATCH):
        with tempfile.TemporaryDirectory() as scratch:
            batch = seeds[start:][:BATCH]
            failures += len(check(tools, args.stock, batch, args.keep or Path(scratch)))
    print(f"{args.count - failures} of {args.count} programs agree")
    sys.exit(failures != 0)


if __name__ == "__main__":
    main()

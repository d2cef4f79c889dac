#!/usr/bin/env python3
"""Build zlib and Duktape with -fclangir for other targets, and run them.

Each program must print what stock Clang's build for the same target prints, and
cir-abi-diff must find nothing in any of their files.
"""

import argparse
import sys
import zlib
from pathlib import Path

from abi_targets import ROOT, TARGETS, Target, ToolError, run

CORPUS = ROOT / "utils/corpus"
INTERPRETER = CORPUS / "workloads/interpreter.c"
DUKTAPE = Path("/usr/share/duktape")
FLAGS = ["-w", "-std=gnu17", "-DHAVE_UNISTD_H"]


def unpack_zlib() -> Path:
    folder = ROOT / "build/corpus/gcc"
    run([sys.executable, CORPUS / "corpus_inputs.py", folder])
    return folder / "zlib"


class Build:
    """The programs as one compiler makes them for one target."""

    def __init__(self, compiler: list[str], target: Target, folder: Path) -> None:
        self.compiler = compiler
        self.target = target
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def compile(self, sources: list[Path]) -> list[Path]:
        objects = [self.folder / f"{source.stem}.o" for source in sources]
        command = [*self.compiler, *self.target.compile_flags, "-c"]
        for source, output in zip(sources, objects):
            run([*command, source, "-o", output])
        return objects

    def link(self, objects: list[Path]) -> list[str]:
        """Return the command that runs the program."""
        program = objects[0].with_suffix("")
        run([*self.compiler, *self.target.link_flags, *objects, "-lm", "-o", program])
        return [*(self.target.runner or ()), str(program)]

    def get_outputs(self, sources: dict[str, list[Path]]) -> dict[str, bytes]:
        library = self.compile(sources["zlib"])
        example = self.link(self.compile(sources["example"]) + library)
        minigzip = self.link(self.compile(sources["minigzip"]) + library)
        duktape = self.link(self.compile(sources["duktape"]))

        text = (DUKTAPE / "duktape.h").read_bytes()
        packed = run(minigzip, text)
        if {zlib.decompress(packed, 31), run([*minigzip, "-d"], packed)} != {text}:
            raise ToolError(f"{minigzip[-1]} does not give its input back")
        return {
            "example": run([*example, self.folder / "example.gz"]),
            "minigzip": packed,
            "duktape": run([*duktape, "1", INTERPRETER.with_suffix(".js")]),
        }


def check_target(options: argparse.Namespace, name: str, folder: Path) -> None:
    target = TARGETS[name]
    programs = {p: [folder / "test" / f"{p}.c"] for p in ("example", "minigzip")}
    programs["duktape"] = [INTERPRETER, DUKTAPE / "duktape.c"]
    programs["zlib"] = [p for p in sorted(folder.glob("*.c")) if p.stem not in programs]
    flags = [*FLAGS, "-I", str(folder), "-I", str(DUKTAPE)]

    sources = [source for files in programs.values() for source in files]
    for source in sources:
        tool = options.bin / "cir-abi-diff"
        run([tool, "--all-attributes", source, *target.compile_flags, *flags])
    print(f"{name}: cir-abi-diff finds nothing in {len(sources)} files", flush=True)
    if options.no_run:
        return

    stock = Build([options.stock, *flags], target, options.work / f"{name}-stock")
    expected = stock.get_outputs(programs)
    for level in options.levels.split(","):
        compiler = [str(options.bin / "clang"), "-fclangir", f"-O{level}", *flags]
        build = Build(compiler, target, options.work / f"{name}-O{level}")
        for program, output in build.get_outputs(programs).items():
            if output != expected[program]:
                raise ToolError(f"{build.folder / program} differs from stock's build")
        print(f"{name}: {', '.join(expected)} match stock at -O{level}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("targets", nargs="*", metavar="target", default=["aarch64", "riscv64", "s390x"])
    add("--levels", default="0,2", help="optimisation levels")
    add("--no-run", action="store_true", help="only run cir-abi-diff")
    add("--bin", type=Path, default=ROOT / "build/bin", help="Strut's programs")
    add("--stock", default="clang-22", help="the compiler to compare with")
    add("--work", type=Path, default=ROOT / "build/abi", help="where files go")
    options = parser.parse_args()
    for name in options.targets:
        if name not in TARGETS:
            parser.error(f"unknown target '{name}'; there are {', '.join(TARGETS)}")
        target = TARGETS[name]
        if (target.runner is None or target.is_bare) and not options.no_run:
            parser.error(f"{name} cannot run here; use --no-run")

    status = 0
    for name in options.targets:
        try:
            check_target(options, name, unpack_zlib())
        except ToolError as error:
            print(f"{name}: {error}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())

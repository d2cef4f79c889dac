"""Compares what CIR and classic CodeGen promise, with `cir-abi-diff --promises`.

Nothing is run, so any file that stock Clang compiles will do, for any target.
"""

import json
import os
import re
import shlex
import tempfile
import zlib
from functools import partial
from pathlib import Path
from typing import Callable, Iterator, Sequence

from corpus_inputs import GOOGLETEST, ROOT, STOCK, STRUT, gcc_tests
from linux_inputs import linux_commands
from random_classes import FILES, write_programs
from suite_support import Case, Outcome, Settings, Verdict, compile_failure, run
from torture_suites import read_exceptions, test_options

_TARGETS = {
    "x86-64": ["--target=x86_64-linux-gnu"],
    "aarch64": ["--target=aarch64-linux-gnu"],
    "cortex-m": ["--target=thumbv7m-none-eabi", "-isystem", "/usr/include/newlib"],
}
# Newlib's headers stand in for those of each target's own library.
_OTHER_TARGETS = {
    name: [f"--target={triple}", "-nostdlibinc", "-isystem", "/usr/include/newlib"]
    + ["-D__IEEE_LITTLE_ENDIAN"] * (name in ("wasm32", "bpf", "loongarch64"))
    for name, triple in {
        "riscv32": "riscv32-none-elf",
        "wasm32": "wasm32-wasip1",
        "bpf": "bpfel",
        "apple-arm64": "arm64-apple-macos14",
        "apple-x86-64": "x86_64-apple-macos14",
        "arm64-mingw": "aarch64-w64-windows-gnu",
        "loongarch64": "loongarch64-linux-gnu",
        "mips": "mips-linux-gnu",
        "mips64el": "mips64el-linux-gnuabi64",
    }.items()
}
_ABI_TARGETS = """x86_64-linux-gnu aarch64-linux-gnu riscv64-linux-gnu i686-linux-gnu
    arm-linux-gnueabihf powerpc64le-linux-gnu s390x-linux-gnu x86_64-w64-mingw32
    arm64-apple-macos14 x86_64-apple-macos14 wasm32-wasip1
    """.split()
_LINUX_FILES = 200
_PROGRAMS_IN_A_FILE = 10
# Stock Clang needs many gigabytes or minutes for each of these.
_TOO_COSTLY = tuple(
    """large-size-array float-exact-1 strlenopt-55 limits-blockid 20031023-1
    stack-check-1.c""".split()
)
_EXCEPTIONS = read_exceptions("promise-exceptions.txt")

# The flags that docs/c.md lists, in sets that go together. A flag after a
# target's name and a colon is for that target only.
_FLAG_SETS = [
    flags.split()
    for flags in """
    -fwrapv -fwrapv-pointer -fno-strict-aliasing -fno-delete-null-pointer-checks
        -fcommon -fstack-protector-strong -ffreestanding -fno-finite-loops;
    -ffast-math -ffinite-loops -fvisibility=hidden -fPIC -fno-plt -pg;
    -ftrapv -fno-strict-float-cast-overflow -ffp-contract=fast -fno-builtin
        -fkeep-static-consts -fwritable-strings -ftls-model=initial-exec
        -fstack-protector-all -fcomplex-arithmetic=improved;
    x86-64:-frounding-math aarch64:-frounding-math -fno-math-errno
        x86-64:-ffp-exception-behavior=strict aarch64:-ffp-exception-behavior=maytrap
        -fPIC -fsemantic-interposition -finstrument-functions;
    -ftrivial-auto-var-init=zero -D_FORTIFY_SOURCE=3 -mspeculative-load-hardening
        x86-64:-fstack-clash-protection aarch64:-fstack-clash-protection
        x86-64:-fcf-protection x86-64:-mfunction-return=thunk-extern
        x86-64:-fzero-call-used-regs=used aarch64:-fzero-call-used-regs=all
        aarch64:-mbranch-protection=standard cortex-m:-mbranch-protection=bti
        x86-64:-fpatchable-function-entry=4,2 aarch64:-fpatchable-function-entry=2
        cortex-m:-faapcs-bitfield-load -fexceptions;
    -Os -ftrivial-auto-var-init=pattern -ffinite-math-only -fmath-errno
        -fcomplex-arithmetic=promoted x86-64:-fexcess-precision=16
        -ffp-contract=off
        x86-64:-mcmodel=large -fno-pic -finline-max-stacksize=64
        -ffine-grained-bitfield-accesses;
    -O0 -funsafe-math-optimizations -fcomplex-arithmetic=basic --coverage
        -fprofile-generate cortex-m:-fno-aapcs-bitfield-width;
    -Og -fassociative-math -freciprocal-math -fno-signed-zeros -fapprox-func
        -fvisibility=protected -fstack-protector -fno-strict-overflow
    """.split(";")
]


def _pick_flags(name: str, target: str) -> list[str]:
    """Give a file one set of flags, and another for each other target."""
    turn = zlib.crc32(name.encode()) + list(_TARGETS).index(target)
    words = (word.rpartition(":") for word in _FLAG_SETS[turn % len(_FLAG_SETS)])
    return [flag for only, _, flag in words if only in ("", target)]


def _compare(
    settings: Settings, arguments: Sequence[str], cwd: Path, seconds: int = 30
) -> Outcome:
    tool = STRUT.with_name("cir-abi-diff")
    clang, *flags = settings.compiler.command
    command = [str(tool), "--promises", "--json", f"--clang={clang}"]
    command += [word for flag in flags for word in ("-Xcir", flag)]
    status, output = run([*command, *arguments, "-Wno-everything"], cwd, seconds)
    if status == 0:
        return Outcome(Verdict.PASSED)
    if status == 1:
        report = json.loads("".join(output.partition('{\n  "targets"')[1:]))
        first = report["targets"][0]["differences"][0]
        text = "{line}: {kind} {name}: classic has {classic!r}, CIR {cir!r}"
        return Outcome(Verdict.DIFFERS, text.format(**first))
    failure = compile_failure(status, output)
    if status == 2 and "-fclangir failed" not in output:
        return Outcome(Verdict.SKIPPED, failure.detail)
    if "is not supported" in failure.detail:
        return Outcome(Verdict.UNSUPPORTED, failure.detail)
    # Classic CodeGen has not got as far as the assembler.
    if run([STOCK, *arguments, "-c", "-o", os.devnull], cwd)[0]:
        return Outcome(Verdict.SKIPPED, failure.detail)
    return failure


def _check_test(
    settings: Settings, source: Path, target: str, flags: list[str]
) -> Outcome:
    options = [flag for flag in test_options(source) if not flag.startswith("-m")]
    machine = _TARGETS.get(target) or _OTHER_TARGETS[target]
    arguments = [str(source), *machine, "-O2", *options, *flags]
    outcome = _compare(settings, arguments, source.parent)
    reason = _EXCEPTIONS.get(str(source.relative_to(gcc_tests())))
    if outcome.verdict == Verdict.DIFFERS and reason:
        return Outcome(Verdict.EXCEPTED, reason)
    return outcome


def _gcc_cases(with_flags: bool, settings: Settings) -> Iterator[Case]:
    root = gcc_tests()
    for source in sorted(root.rglob("*.c")):
        if source.name.startswith(_TOO_COSTLY) or "/g++." in str(source):
            continue
        path = str(source.relative_to(root))
        for target in _TARGETS:
            if settings.selected(name := f"{path}:{target}"):
                flags = _pick_flags(path, target) if with_flags else []
                yield Case(name, partial(_check_test, settings, source, target, flags))


def _target_cases(settings: Settings) -> Iterator[Case]:
    root = gcc_tests()
    for source in sorted((root / "gcc.c-torture").rglob("*.c")):
        if source.name.startswith(_TOO_COSTLY):
            continue
        for target in _OTHER_TARGETS:
            # MIPS makes an argument of each word of their huge structs.
            if f"{source.stem}:{target}" in ("pr23135:mips", "pr28982b:mips64el"):
                continue
            if settings.selected(name := f"{source.relative_to(root)}:{target}"):
                yield Case(name, partial(_check_test, settings, source, target, []))


def _linux_cases(settings: Settings) -> Iterator[Case]:
    for target in _TARGETS:
        build, commands = linux_commands(target)
        paths = sorted(commands)
        for index in range(_LINUX_FILES):
            path = paths[index * len(paths) // _LINUX_FILES]
            if settings.selected(name := f"linux/{path}:{target}"):
                yield Case(name, partial(_compare, settings, commands[path], build))


def _check_classes(settings: Settings, seeds: range, target: str) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="classes-") as scratch:
        write_programs(seeds, Path(scratch))
        for source in FILES:
            arguments = [source, f"--target={target}", "-std=c++17", "-O2"]
            outcome = _compare(settings, arguments, Path(scratch))
            if outcome.verdict != Verdict.PASSED:
                break
    return outcome


def _class_cases(settings: Settings) -> Iterator[Case]:
    every = range(settings.seed, settings.seed + (settings.programs or 3000))
    for start in range(0, len(every), _PROGRAMS_IN_A_FILE):
        seeds = every[start:][:_PROGRAMS_IN_A_FILE]
        for target in _ABI_TARGETS:
            if settings.selected(name := f"classes/{seeds[0]}-{seeds[-1]}:{target}"):
                yield Case(name, partial(_check_classes, settings, seeds, target))


def _check_source(settings: Settings, name: str, arguments: list[str]) -> Outcome:
    outcome = _compare(settings, arguments, ROOT / "build", seconds=120)
    if outcome.verdict == Verdict.DIFFERS and name in _EXCEPTIONS:
        return Outcome(Verdict.EXCEPTED, _EXCEPTIONS[name])
    return outcome


def _source_cases(settings: Settings) -> Iterator[Case]:
    """Strut's own sources, with the flags of its build, and GoogleTest's."""
    build = ROOT / "build"
    commands = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        text = re.sub(r" -o \S+", "", entry["command"])
        if not Path(entry["file"]).is_relative_to(build):
            commands[os.path.relpath(entry["file"], ROOT)] = shlex.split(text)[1:]
    folders = [GOOGLETEST / name for name in ("googletest", "googlemock")]
    flags = ["-O2", *(f"-I{f / part}" for f in folders for part in (".", "include"))]
    for source in sorted(GOOGLETEST.glob("*/src/*-all.cc")):
        commands[str(source.relative_to(GOOGLETEST))] = [str(source), *flags]
    for name, arguments in commands.items():
        if settings.selected(name):
            yield Case(name, partial(_check_source, settings, name, arguments))


def _once(
    cases: Callable[[Settings], Iterator[Case]]
) -> Callable[[Settings, str], Iterator[Case]]:
    """Most promises are made only to the optimiser, so -O0 is just one flag."""
    return lambda settings, level: cases(settings) if level == "-O2" else iter(())


PROMISES = {
    "promises": _once(partial(_gcc_cases, False)),
    "promises-flags": _once(partial(_gcc_cases, True)),
    "promises-targets": _once(_target_cases),
    "promises-linux": _once(_linux_cases),
    "promises-classes": _once(_class_cases),
    "promises-sources": _once(_source_cases),
}

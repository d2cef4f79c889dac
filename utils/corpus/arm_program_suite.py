"""Builds programs that use NEON for AArch64, and runs them under qemu."""

import shlex
import shutil
from functools import partial
from pathlib import Path
from typing import Callable, Iterator, Sequence

from corpus_inputs import STOCK, WORK, gcc_sources
from debian_sources import unpack_source_package
from suite_support import Case, Outcome, Settings, Verdict, Word, compile_failure, run

_TARGET = ["--target=aarch64-linux-gnu", "-fuse-ld=lld"]
_EMULATOR = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]
_CPU_SECONDS = 600
# A zstd level for each of its match finders.
_ZSTD_LEVELS = (1, 3, 5, 7, 9, 12, 13, 16, 19)


class _Failed(Exception):
    """Holds the outcome."""


def _build(command: Sequence[Word], folder: Path) -> None:
    status, output = run(command, folder, _CPU_SECONDS)
    if status:
        raise _Failed(compile_failure(status, output))


def _test(command: Sequence[Word], folder: Path) -> str:
    status, output = run(command, folder, _CPU_SECONDS)
    if status:
        (folder / "test.log").write_text(output)
        raise _Failed(Outcome(Verdict.MISCOMPILED, f"see {folder / 'test.log'}"))
    return output


def _make(compiler: list[str], level: str) -> list[str]:
    return ["env", f"CC={shlex.join(compiler)}", f"CFLAGS={level}", "make"]


def _wrap(program: Path) -> Path:
    """Put in a program's place a script that runs it under the emulator."""
    real = shlex.quote(str(program.rename(program.with_suffix(".elf"))))
    program.write_text(f'#!/bin/sh\nexec {shlex.join(_EMULATOR)} -0 "$0" {real} "$@"\n')
    program.chmod(0o755)
    return program


def _xxhash(compiler: list[str], level: str, folder: Path) -> None:
    unpack_source_package("xxhash", folder)
    make = _make(compiler, level)
    _build([*make, "xxhsum"], folder)
    _test([*make, "check", f"RUN_ENV={shlex.join(_EMULATOR)}"], folder)


def _zstd(compiler: list[str], level: str, folder: Path) -> None:
    unpack_source_package("libzstd", folder)
    _build([*_make(compiler, level), "-C", "tests", "zstd", "datagen"], folder)
    # This is `make check`, whose own way of naming an emulator does not work.
    zstd, datagen = _wrap(folder / "programs/zstd"), _wrap(folder / "tests/datagen")
    script = folder / "tests/playTests.sh"
    text = script.read_bytes()
    script.write_bytes(text.replace(b'-lW "$ZSTD_BIN"', b'-lW "$ZSTD_BIN.elf"'))
    check: list[Word] = ["env", f"ZSTD_BIN={zstd}", f"DATAGEN_BIN={datagen}", script]
    _test(check, script.parent)
    # NEON only looks for matches, so a round trip survives a fault in it. The
    # packaged zstd is of the same release.
    for strength in _ZSTD_LEVELS:
        words = [f"-{strength}", "-qf", "lib/compress/zstd_compress.c", "-o"]
        _test(["zstd", *words, "expected.zst"], folder)
        _test([zstd, *words, "actual.zst"], folder)
        _test(["cmp", "expected.zst", "actual.zst"], folder)


def _stb_image(compiler: list[str], level: str, folder: Path) -> None:
    driver = Path(__file__).with_name("workloads") / "images.c"
    flags: list[Word] = ["-DSTB_IMAGE_IMPLEMENTATION", "-DSTBI_NEON", driver, "-lm"]
    images = sorted((gcc_sources() / "libgo/go/image/testdata").glob("*.q50.*.jpeg"))
    for name, command in ("stock", [STOCK, *_TARGET]), ("strut", [*compiler, level]):
        _build([*command, *flags, "-o", name], folder)
        output = _test([*_EMULATOR, name, "1", *images], folder)
        (folder / f"{name}.txt").write_text(output)
    _test(["test", "-s", "stock.txt"], folder)
    _test(["diff", "stock.txt", "strut.txt"], folder)


_PROGRAMS: dict[str, Callable[[list[str], str, Path], None]] = {
    "xxhash": _xxhash,
    "zstd": _zstd,
    "stb_image": _stb_image,
}


def _check(settings: Settings, name: str, level: str) -> Outcome:
    folder = WORK / f"{name}-aarch64{level}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    try:
        _PROGRAMS[name]([*settings.compiler.command, *_TARGET], level, folder)
    except _Failed as failure:
        outcome: Outcome = failure.args[0]
        return outcome
    return Outcome(Verdict.PASSED)


def arm_program_cases(settings: Settings, level: str) -> Iterator[Case]:
    for name in filter(settings.selected, _PROGRAMS):
        yield Case(name, partial(_check, settings, name, level))

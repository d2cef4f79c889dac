"""Random programs from Csmith, each of which must print stock Clang's checksum."""

import itertools
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Iterator

from corpus_inputs import WORK
from suite_support import Case, Outcome, Settings, Verdict, write_whole

# With the default of ten functions, most of the time would go to Csmith itself.
_GENERATOR = "csmith --concise --no-argc --max-funcs 3 --max-block-depth 4".split()
_FLAGS = ["-w", "-I/usr/include/csmith"]
_TIME_LIMIT = ["-include", str(Path(__file__).with_name("csmith_time_limit.h"))]


def _program(seed: int) -> Path:
    path = WORK / "csmith" / f"{seed}.c"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        # Csmith leaves a file in its working directory.
        with tempfile.TemporaryDirectory() as scratch:
            command = [*_GENERATOR, "--seed", str(seed)]
            write_whole(path, subprocess.check_output(command, cwd=scratch, text=True))
    return path


def _stock(settings: Settings, seed: int, level: str) -> Outcome:
    source = _program(seed)
    return settings.oracle.ask(
        level + source.read_text(),
        lambda stock: stock.try_running(source, [level, *_FLAGS, *_TIME_LIMIT]),
    )


def _check(settings: Settings, seeds: Iterator[int], level: str) -> Outcome:
    """Check the first of the programs that stock finishes quickly."""
    for seed in itertools.islice(seeds, 100):
        expected = _stock(settings, seed, "-O0")
        if expected.verdict == Verdict.PASSED:
            break
    else:
        raise RuntimeError(f"stock runs no Csmith program: {expected.detail}")
    ours = settings.compiler.try_running(_program(seed), [level, *_FLAGS])
    # A checksum is the same at every level unless stock's optimiser is at fault.
    if ours == expected:
        return ours
    if ours.verdict != Verdict.PASSED:
        return Outcome(ours.verdict, f"{_program(seed)}: {ours.detail}")
    if ours == _stock(settings, seed, level):
        return ours
    found = f"{ours.detail.strip()}, not {expected.detail.split()[-1]}"
    return Outcome(Verdict.MISCOMPILED, f"{_program(seed)}: {found}")


def csmith_cases(settings: Settings, level: str) -> Iterator[Case]:
    first, count = settings.seed, settings.programs or 3000
    for seed in range(first, first + count):
        if settings.selected(f"csmith/{seed}"):
            # A program that runs too long gives way to one from a distant seed.
            seeds = itertools.count(seed, 10_000_000)
            yield Case(f"csmith/{seed}", partial(_check, settings, seeds, level))

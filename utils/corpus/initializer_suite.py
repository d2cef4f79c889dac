"""Runs random initialisers, and compares every byte with stock Clang's."""

import tempfile
import threading
from functools import partial
from pathlib import Path
from typing import Iterator, Optional

from random_initializers import write_programs
from suite_support import Case, Compiler, Outcome, Settings, Verdict
from torture_suites import read_exceptions

_EXCEPTIONS = read_exceptions("initializer-exceptions.txt")
# Starting a compiler costs more than compiling one program.
_PROGRAMS_IN_A_FILE = 50


def _run(compiler: Compiler, seeds: range, level: str) -> dict[int, Outcome]:
    """Return each program's output. A file that fails is tried again by halves."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "initializers.c")
        source.write_text(write_programs(seeds))
        outcome = compiler.try_running(source, [level, "-w"])
    if outcome.verdict == Verdict.PASSED:
        lines = outcome.detail.splitlines()
        return {
            seed: Outcome(
                Verdict.PASSED,
                "\n".join(line for line in lines if line.startswith(f"p{seed}_")),
            )
            for seed in seeds
        }
    if len(seeds) == 1:
        return {seeds[0]: outcome}
    half = len(seeds) // 2
    return _run(compiler, seeds[:half], level) | _run(compiler, seeds[half:], level)


class _Batch:
    def __init__(self, settings: Settings, seeds: range, level: str) -> None:
        self._run = partial(_run, seeds=seeds, level=level)
        self._compilers = (settings.oracle.compiler, settings.compiler)
        self._lock = threading.Lock()
        self._outcomes: Optional[list[dict[int, Outcome]]] = None

    def check(self, seed: int) -> Outcome:
        with self._lock:
            self._outcomes = self._outcomes or list(map(self._run, self._compilers))
        expected, actual = (outcomes[seed] for outcomes in self._outcomes)
        if expected.verdict != Verdict.PASSED:
            return Outcome(Verdict.SKIPPED, expected.detail)
        if actual.verdict == Verdict.PASSED and actual.detail != expected.detail:
            if reason := _EXCEPTIONS.get(str(seed)):
                return Outcome(Verdict.EXCEPTED, reason)
            lines = set(actual.detail.splitlines()) - set(expected.detail.splitlines())
            return Outcome(Verdict.MISCOMPILED, f"prints {min(lines, default='less')}")
        return actual


def initializer_cases(settings: Settings, level: str) -> Iterator[Case]:
    seeds = range(settings.seed, settings.seed + (settings.programs or 10_100))
    for start in range(0, len(seeds), _PROGRAMS_IN_A_FILE):
        some = seeds[start:][:_PROGRAMS_IN_A_FILE]
        batch = _Batch(settings, some, level)
        for seed in some:
            if settings.selected(name := f"initializers/{seed}"):
                yield Case(name, partial(batch.check, seed))

"""Runs random class programs, and compares their logs with stock Clang's.

Strut builds all of each program, and then half of it, with the other half from
stock or from GCC. The other compilers work at -O0, once for all levels.
"""

import itertools
import sys
import tempfile
import threading
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Iterator, Optional

from corpus_inputs import STOCK
from random_classes import FILES, write_programs
from suite_support import (
    Case,
    Outcome,
    Settings,
    Verdict,
    compile_failure,
    first_error,
    run,
)

# Starting a compiler or a linker costs about as much as one program.
_PROGRAMS_IN_A_BATCH = 25

# A compiler with its flags.
Command = tuple[str, ...]
# The compiler for each of the FILES.
Mix = tuple[Command, Command, Command]


@dataclass(frozen=True)
class Target:
    suite: str
    # Both are empty for this machine.
    flags: tuple[str, ...] = ()
    emulator: tuple[str, ...] = ()


NATIVE = Target("classes")
AARCH64 = Target("classes-aarch64", ("--target=aarch64-linux-gnu",), ("qemu-aarch64",))
ARM = Target("classes-arm", ("--target=arm-linux-gnueabihf",), ("qemu-arm",))


class _Batch:
    """The programs of some seeds in one executable, and the objects built so far."""

    def __init__(self, target: Target, seeds: tuple[int, ...]) -> None:
        self._target = target
        self._seeds = seeds
        self._lock = threading.Lock()
        self._objects: dict[tuple[Command, str], tuple[Path, Outcome]] = {}
        self._logs: dict[Mix, Optional[dict[int, Outcome]]] = {}

    def outcome(self, mix: Mix, seed: int) -> Outcome:
        """Return a program's log. A batch that fails is tried again by halves."""
        with self._lock:
            if mix not in self._logs:
                self._logs[mix] = self._split_log(self._run(mix))
        if logs := self._logs[mix]:
            return logs[seed]
        middle = len(self._seeds) // 2
        halves = self._seeds[:middle], self._seeds[middle:]
        return _batch(self._target, halves[seed in halves[1]]).outcome(mix, seed)

    @cached_property
    def _scratch(self) -> "tempfile.TemporaryDirectory[str]":
        scratch = tempfile.TemporaryDirectory(prefix="classes-")
        write_programs(self._seeds, Path(scratch.name))
        return scratch

    def _compile(self, command: Command, source: str) -> tuple[Path, Outcome]:
        if (command, source) not in self._objects:
            out = Path(self._scratch.name, f"{len(self._objects)}.o")
            flags = [*self._target.flags, "-std=c++17", "-w", "-c", source, "-o"]
            status, output = run([*command, *flags, out], out.parent)
            outcome = Outcome(Verdict.PASSED)
            if status:
                outcome = compile_failure(status, output)
            self._objects[command, source] = out, outcome
        return self._objects[command, source]

    def _run(self, mix: Mix) -> Outcome:
        objects = []
        for command, source in zip(mix, FILES):
            path, compiled = self._compile(command, source)
            if compiled.verdict != Verdict.PASSED:
                return compiled
            objects.append(path)
        target, folder = self._target, self._scratch.name
        link = [STOCK, *target.flags, "-fuse-ld=lld", *["-static"] * bool(target.flags)]
        status, output = run([*link, *objects, "-lstdc++", "-lm"], folder)
        if status:
            return Outcome(Verdict.MISCOMPILED, first_error(output))
        status, output = run([*target.emulator, "./a.out"], folder)
        Path(folder, "a.out").unlink()
        if status:
            return Outcome(Verdict.MISCOMPILED, f"exits with status {status}")
        return Outcome(Verdict.PASSED, output)

    def _split_log(self, whole: Outcome) -> Optional[dict[int, Outcome]]:
        if whole.verdict != Verdict.PASSED:
            return {self._seeds[0]: whole} if len(self._seeds) == 1 else None
        logs: dict[str, list[str]] = {str(seed): [] for seed in self._seeds}
        for line in whole.detail.splitlines():
            seed, _, text = line.partition(" ")
            if seed not in logs:
                return self._split_log(Outcome(Verdict.MISCOMPILED, f"prints {line}"))
            logs[seed].append(text)
        return {int(seed): _judge(lines) for seed, lines in logs.items()}


@cache
def _batch(target: Target, seeds: tuple[int, ...]) -> _Batch:
    return _Batch(target, seeds)


def _judge(lines: list[str]) -> Outcome:
    """Fail a program that did not run, or whose own checks found a fault."""
    faults = [line for line in lines if line.startswith("BROKEN")]
    if faults or not lines:
        return Outcome(Verdict.MISCOMPILED, faults[0] if faults else "prints nothing")
    # Most mixes print the same, and a long run keeps every log.
    return Outcome(Verdict.PASSED, sys.intern("\n".join(lines)))


def _compare(expected: Outcome, actual: Outcome) -> Outcome:
    if actual.verdict != Verdict.PASSED or actual == expected:
        return actual
    pairs = itertools.zip_longest(*(o.detail.split("\n") for o in (expected, actual)))
    wanted, got = next(pair for pair in pairs if pair[0] != pair[1])
    return Outcome(Verdict.MISCOMPILED, f"prints '{got}' for '{wanted}'")


def _check(batch: _Batch, seed: int, strut: Command, with_gcc: bool) -> Outcome:
    stock, gcc = (STOCK, "-O0"), ("g++", "-O0")
    expected = batch.outcome((stock, stock, stock), seed)
    if expected.verdict != Verdict.PASSED:
        return Outcome(Verdict.SKIPPED, f"stock: {expected.detail}")
    partners = {"alone": strut, "with stock": stock}
    if with_gcc:
        partners["with GCC"] = gcc
    for name, partner in partners.items():
        actual = _compare(expected, batch.outcome((strut, partner, strut), seed))
        if actual.verdict == Verdict.PASSED:
            continue
        if partner is gcc:
            # Once optimised, neither keeps all that GCC's comdat groups hold.
            peer = (STOCK, strut[-1])
            control = _compare(expected, batch.outcome((peer, gcc, peer), seed))
            if control.verdict != Verdict.PASSED:
                return Outcome(Verdict.SKIPPED, f"stock with GCC: {control.detail}")
        return Outcome(actual.verdict, f"{name}: {actual.detail}")
    return expected


def _cases(target: Target, settings: Settings, level: str) -> Iterator[Case]:
    every = range(settings.seed, settings.seed + (settings.programs or 3000))
    seeds = tuple(s for s in every if settings.selected(f"{target.suite}/{s}"))
    strut = (*settings.compiler.command, "-fno-crash-diagnostics", level)
    # Neighbouring cases are from different batches, so that jobs do not wait.
    for offset in range(_PROGRAMS_IN_A_BATCH):
        for start in range(0, len(seeds) - offset, _PROGRAMS_IN_A_BATCH):
            batch = _batch(target, seeds[start:][:_PROGRAMS_IN_A_BATCH])
            seed = seeds[start + offset]
            check = partial(_check, batch, seed, strut, with_gcc=target is NATIVE)
            yield Case(f"{target.suite}/{seed}", check)


CLASSES = {target.suite: partial(_cases, target) for target in (NATIVE, AARCH64, ARM)}

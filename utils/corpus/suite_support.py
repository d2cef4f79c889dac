"""What the suites share: verdicts, running a compiler, and stock's cached results."""

import enum
import hashlib
import json
import re
import resource
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Optional, Sequence, Union

from corpus_inputs import STOCK, WORK

Word = Union[str, Path]


class Verdict(enum.Enum):
    PASSED = "passed"
    REFUSED = "refused"
    CRASHED = "crashed"
    MISCOMPILED = "miscompiled"
    DIFFERS = "differ"
    UNSUPPORTED = "refused by name"
    EXCEPTED = "listed exceptions"
    SKIPPED = "skipped"


FAILURES = (Verdict.REFUSED, Verdict.CRASHED, Verdict.MISCOMPILED, Verdict.DIFFERS)


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    # What the program printed if it passed, and otherwise what went wrong.
    detail: str = ""


@dataclass(frozen=True)
class Case:
    name: str
    check: Callable[[], Outcome]

    def run(self) -> Outcome:
        return self.check()


def run(
    command: Sequence[Word], cwd: Word, cpu_seconds: int = 120
) -> tuple[int, str]:
    """Return a command's status and output.

    The limit is on CPU time, so that a busy machine gives the same verdicts.
    """
    with subprocess.Popen(
        command,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
        try:
            output = process.communicate(timeout=60 * cpu_seconds)[0]
        except subprocess.TimeoutExpired:
            process.kill()
            output = "error: hangs"
    return process.returncode, output


def first_error(output: str) -> str:
    lines = output.splitlines() or [""]
    errors = (line for line in lines if re.search("error:|undefined reference", line))
    return next(errors, lines[0])


def compile_failure(status: int, output: str) -> Outcome:
    """Tell a refusal from a crash. A verifier's complaint counts as a crash."""
    crash = r"PLEASE|error in backend|Broken \w+ found|error: '[a-z_.]+' op |verif"
    crashed = status < 0 or re.search(crash, re.sub(r"-f\S+", "", output))
    verdict = Verdict.CRASHED if crashed else Verdict.REFUSED
    return Outcome(verdict, first_error(output) or f"status {status}")


@dataclass(frozen=True)
class Compiler:
    command: tuple[str, ...]

    def compile(self, source: Path, flags: Sequence[Word], out: Path) -> Outcome:
        status, output = run(
            [*self.command, "-fno-crash-diagnostics", *flags, "-c", source, "-o", out],
            out.parent,
        )
        return compile_failure(status, output) if status else Outcome(Verdict.PASSED)

    def try_compiling(self, source: Path, flags: Sequence[Word]) -> Outcome:
        with tempfile.TemporaryDirectory() as scratch:
            return self.compile(source, flags, Path(scratch, "test.o"))

    def try_running(
        self, source: Path, flags: Sequence[Word], others: Sequence[Path] = ()
    ) -> Outcome:
        """Build and run a program, which passes by returning zero."""
        with tempfile.TemporaryDirectory() as scratch:
            objects = []
            for number, part in enumerate([source, *others]):
                objects.append(Path(scratch, f"{number}.o"))
                compiled = self.compile(part, flags, objects[-1])
                if compiled.verdict != Verdict.PASSED:
                    return compiled
            libraries = [] if source.suffix == ".c" else ["-lstdc++"]
            return link_and_run(self, objects, libraries)


def link_and_run(
    compiler: Compiler, objects: Sequence[Path], libraries: Sequence[Word]
) -> Outcome:
    """Run a program in the folder of its objects. It passes by returning zero."""
    scratch = objects[0].parent
    # For one small file, gold is done before the others have started.
    link: list[Word] = [compiler.command[0], "-fuse-ld=gold", *objects, *libraries]
    status, output = run([*link, "-lm", "-latomic"], scratch)
    if status:
        return Outcome(Verdict.MISCOMPILED, first_error(output))
    status, output = run(["./a.out"], scratch, cpu_seconds=20)
    if status:
        return Outcome(Verdict.MISCOMPILED, f"exits with status {status}")
    return Outcome(Verdict.PASSED, output)


class Oracle:
    """Stock Clang, whose outcomes are kept from run to run."""

    compiler = Compiler((STOCK,))

    def __init__(self) -> None:
        version = subprocess.check_output([STOCK, "--version"])
        self._directory = WORK / f"stock-{hashlib.sha1(version).hexdigest()[:8]}"
        self._directory.mkdir(parents=True, exist_ok=True)

    def ask(self, key: str, attempt: Callable[[Compiler], Outcome]) -> Outcome:
        entry = self._directory / hashlib.sha1(key.encode()).hexdigest()
        if not entry.exists():
            outcome = attempt(self.compiler)
            write_whole(entry, json.dumps([outcome.verdict.name, outcome.detail]))
        verdict, detail = json.loads(entry.read_text())
        return Outcome(Verdict[verdict], detail)


def write_whole(path: Path, text: str) -> None:
    """Write a cached file so that an interrupted run leaves no part of it."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as partial:
        partial.write(text)
    Path(partial.name).replace(path)


@dataclass(frozen=True)
class Settings:
    compiler: Compiler
    oracle: Oracle
    # Whether stock is asked only about the torture tests that fail.
    lazy: bool
    # How many programs a generator writes, if not its usual number.
    programs: Optional[int]
    seed: int
    selected: Callable[[str], object]

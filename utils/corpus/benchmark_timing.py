"""Measures compilers, and the programs that they build, as they take turns."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Callable, Iterable, Sequence

import corpus_inputs
from benchmark_inputs import Unit, Workload
from benchmark_report import PARSING, STOCK, TCC, Samples
from suite_support import Word


@dataclass(frozen=True)
class Cost:
    wall: float = 0
    cpu: float = 0
    megabytes: float = 0

    def __add__(self, other: "Cost") -> "Cost":
        peak = max(self.megabytes, other.megabytes)
        return Cost(self.wall + other.wall, self.cpu + other.cpu, peak)


def measure(command: Sequence[Word]) -> tuple[Cost, bytes]:
    """Run a command that must succeed, and return its cost and its output."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
    if status:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024), output


def turns(compilers: Iterable[str], shift: int) -> list[str]:
    """The compilers, rotated so that none is always first."""
    names = list(compilers)
    shift %= len(names)
    return names[shift:] + names[:shift]


class Bench:
    """Keeps each object and each program's times, for the rows that share them."""

    def __init__(self, compilers: dict[str, list[str]], scratch: Path):
        self.compilers = compilers
        # The others only show how short a compile time could be.
        self.optimisers = [name for name in compilers if name not in (PARSING, TCC)]
        self.scratch = scratch
        self.run_times: dict[str, Samples] = {}

    def object_path(self, compiler: str, unit: Unit, flags: str) -> Path:
        return self.scratch / f"{compiler} {unit.source.stem} {flags}.o"

    def compile(
        self, compiler: str, unit: Unit, flags: str, launcher: Sequence[str] = ()
    ) -> Cost:
        command = [*launcher, *self.compilers[compiler], *flags.split(), *unit.flags]
        command += ["-w", "-c"]
        output = self.object_path(compiler, unit, flags)
        return measure([*command, f"-x{unit.language}", unit.source, "-o", output])[0]

    def objects(self, units: Sequence[Unit], flags: str) -> dict[str, list[Path]]:
        """The objects that the timed rounds left, and any others that are needed."""
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            missing = [
                pool.submit(self.compile, compiler, unit, flags)
                for unit in units
                for compiler in self.optimisers
                if not self.object_path(compiler, unit, flags).exists()
            ]
        for job in missing:
            job.result()
        return {
            compiler: [self.object_path(compiler, unit, flags) for unit in units]
            for compiler in self.optimisers
        }

    def time_compiling(
        self, units: Sequence[Unit], flags: str, rounds: dict[str, int]
    ) -> Callable[[str], Samples]:
        """Each compiler takes part in as many of the first rounds as it is given.

        Returns a function from a field of Cost to its samples.
        """
        costs = {name: [Cost()] * count for name, count in rounds.items() if count}
        for round_ in range(rounds[STOCK]):
            present = [name for name in costs if round_ < rounds[name]]
            for index, unit in enumerate(units):
                for compiler in turns(present, round_ + index):
                    costs[compiler][round_] += self.compile(compiler, unit, flags)
        return lambda field: {
            compiler: [getattr(cost, field) for cost in costs[compiler]]
            for compiler in costs
        }

    def time_sharing(
        self, compilers: Sequence[str], units: Sequence[Unit], flags: str, rounds: int
    ) -> Samples:
        """CPU times, with all of a round's compilers at once on one core.

        Whatever slows the machine for a while then slows them alike.
        """
        cores = sorted(os.sched_getaffinity(0))

        def time_one(compiler: str, core: int) -> float:
            pin = ["taskset", "--cpu-list", str(core)]
            return sum(self.compile(compiler, unit, flags, pin).cpu for unit in units)

        samples: Samples = {name: [] for name in compilers}
        for first in range(0, rounds, len(cores)):
            jobs = list(product(compilers, cores[: rounds - first]))
            with ThreadPoolExecutor(len(jobs)) as pool:
                for (name, _), time_ in zip(jobs, pool.map(time_one, *zip(*jobs))):
                    samples[name].append(time_)
        return samples

    def link(self, workload: Workload) -> dict[str, Path]:
        """Each compiler's build of the program, until another one is linked."""
        programs = {name: self.scratch / name for name in self.optimisers}
        for name, objects in self.objects(workload.units, "-O2").items():
            libraries = ["-lm", "-lstdc++"]
            measure([corpus_inputs.STOCK, *objects, *libraries, "-o", programs[name]])
        return programs

    def time_running(self, workload: Workload, rounds: int) -> Samples:
        if workload.name in self.run_times:
            return self.run_times[workload.name]
        print(f"==> Running {workload.name}", file=sys.stderr)
        programs = self.link(workload)
        expected = measure([programs[STOCK], *workload.arguments])[1]
        samples: Samples = {name: [] for name in self.optimisers}
        for round_ in range(rounds):
            for compiler in turns(self.optimisers, round_):
                cost, output = measure([programs[compiler], *workload.arguments])
                if output != expected:
                    sys.exit(f"{workload.name}: {compiler} prints other than stock")
                samples[compiler].append(cost.cpu)
        self.run_times[workload.name] = samples
        return samples

    def kilobytes(self, units: Sequence[Unit], flags: str) -> Samples:
        return {
            compiler: [sum(path.stat().st_size for path in objects) / 1024]
            for compiler, objects in self.objects(units, flags).items()
        }

"""Measures Strut, with and without -fclangir, and GCC against stock Clang 22.

The compilers take turns on each file. A figure is the median over the rounds of
the ratio to stock in the same round. docs/performance.md has the method.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Callable, Iterator, Sequence

import corpus_inputs
from benchmark_inputs import CXX_WORKLOADS, LIBRARIES, Unit, Workload, workloads
from benchmark_report import CIR, CLASSIC, GCC, STOCK, Row, format_chart, format_table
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


class Benchmark:
    def __init__(self, compilers: dict[str, list[str]], rounds: int, scratch: Path):
        self.compilers = compilers
        self.rounds = rounds
        self.scratch = scratch

    def turns(self, shift: int) -> list[str]:
        """The compilers, rotated so that none is always first."""
        names = list(self.compilers)
        shift %= len(names)
        return names[shift:] + names[:shift]

    def object_path(self, compiler: str, unit: Unit, flags: str) -> Path:
        return self.scratch / f"{compiler} {unit.source.stem} {flags}.o"

    def compile(self, compiler: str, unit: Unit, flags: str) -> Cost:
        command = [*self.compilers[compiler], *flags.split(), *unit.flags, "-w", "-c"]
        output = self.object_path(compiler, unit, flags)
        language = "-xc++" if unit.source.suffix == ".cpp" else "-xc"
        return measure([*command, language, unit.source, "-o", output])[0]

    def objects(self, compiler: str, units: Sequence[Unit], flags: str) -> list[Path]:
        """The objects that the timed rounds left, and any others that are needed."""
        for unit in units:
            if not self.object_path(compiler, unit, flags).exists():
                self.compile(compiler, unit, flags)
        return [self.object_path(compiler, unit, flags) for unit in units]

    def time_compiling(
        self, library: str, flags: str, rounds: int
    ) -> Callable[[str], dict[str, list[float]]]:
        """Returns a function from a field of Cost to its samples."""
        print(f"==> Compiling {library} at {flags}", file=sys.stderr)
        costs = {compiler: [Cost()] * rounds for compiler in self.compilers}
        for round_ in range(rounds):
            for index, unit in enumerate(LIBRARIES[library]):
                for compiler in self.turns(round_ + index):
                    costs[compiler][round_] += self.compile(compiler, unit, flags)
        return lambda field: {
            compiler: [getattr(cost, field) for cost in costs[compiler]]
            for compiler in costs
        }

    def unoptimised_rows(self) -> Iterator[Row]:
        for library, flags, goal in (
            ("zlib", "-O0", 0.6),
            ("Duktape", "-O0", 1.0),
            ("Duktape", "-O0 -g", 1.0),
        ):
            costs = self.time_compiling(library, flags, 2 * self.rounds + 1)
            yield Row(f"Compile time, {library}, `{flags}`", "s", costs("wall"), goal)
            if library == "Duktape":
                title = f"Peak memory, {library}, `{flags}`"
                yield Row(title, "MB", costs("megabytes"), 1.25, flags == "-O0")

    def optimised_rows(self) -> Iterator[Row]:
        for library in LIBRARIES:
            costs = self.time_compiling(library, "-O2", self.rounds)
            what = f"{library}, `-O2`"
            yield Row(f"Compile time, {what}", "s", costs("wall"), 0.75)
            yield Row(f"CPU time, {what}", "s", costs("cpu"), 0.8, charted=False)
            if library == "Duktape":
                yield Row(f"Peak memory, {what}", "MB", costs("megabytes"), 1.25)

    def time_running(self, workload: Workload) -> dict[str, list[float]]:
        print(f"==> Running {workload.name}", file=sys.stderr)
        for compiler in self.compilers:
            objects = self.objects(compiler, workload.units, "-O2")
            program = self.scratch / compiler
            measure([corpus_inputs.STOCK, *objects, "-lm", "-lstdc++", "-o", program])
        expected = measure([self.scratch / STOCK, *workload.arguments])[1]
        samples: dict[str, list[float]] = {name: [] for name in self.compilers}
        for round_ in range(3 * self.rounds):
            for compiler in self.turns(round_):
                cost, output = measure([self.scratch / compiler, *workload.arguments])
                if output != expected:
                    sys.exit(f"{workload.name}: {compiler} prints other than stock")
                samples[compiler].append(cost.cpu)
        return samples

    def run_row(self, workload: Workload, goal: float) -> Row:
        samples = self.time_running(workload)
        return Row(f"Run time, {workload.name}", "s", samples, goal, False)

    def size_row(self, title: str, units: Sequence[Unit], level: str) -> Row:
        print(f"==> Measuring objects at {level}", file=sys.stderr)
        sizes = {}
        for compiler in self.compilers:
            objects = self.objects(compiler, units, level)
            sizes[compiler] = [sum(path.stat().st_size for path in objects) / 1024]
        return Row(f"{title}, `{level}`", "KB", sizes, 1.02)

    def run_rows(self) -> Iterator[Row]:
        rows = [self.run_row(each, 1.05) for each in workloads()]
        yield from rows
        means = {}
        for compiler in self.compilers:
            by_round = zip(*(row.samples[compiler] for row in rows))
            means[compiler] = [statistics.geometric_mean(times) for times in by_round]
        yield Row("Run time, geometric mean", "s", means, 1.0)

    def size_rows(self) -> Iterator[Row]:
        units = [unit for library in LIBRARIES.values() for unit in library]
        for level in ("-O2", "-Os"):
            yield self.size_row("Object size", units, level)

    def cxx_rows(self) -> Iterator[Row]:
        for each in CXX_WORKLOADS:
            yield self.run_row(each, 1.02)
        units = [unit for each in CXX_WORKLOADS for unit in each.units]
        yield replace(self.size_row("Object size, C++", units, "-O2"), charted=False)


PARTS = {
    "O0": Benchmark.unoptimised_rows,
    "O2": Benchmark.optimised_rows,
    "run": Benchmark.run_rows,
    "size": Benchmark.size_rows,
    "c++": Benchmark.cxx_rows,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="utils/benchmark", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="part", help=f"{', '.join(PARTS)}; or all")
    add("--compiler", default=str(corpus_inputs.STRUT), help="Strut's clang")
    add("--rounds", type=int, default=3, help="at -O2; short jobs get more")
    add("--quick", action="store_true", help="only -fclangir and stock")
    add("--chart", type=Path, metavar="FILE", help="also write an SVG chart")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"no part is named {', '.join(unknown)}")
    if not os.access(args.compiler, os.X_OK):
        parser.error(f"{args.compiler} was not found; utils/build builds it")

    compilers = {CIR: [args.compiler, "-fclangir"], STOCK: [corpus_inputs.STOCK]}
    if not args.quick:
        compilers |= {CLASSIC: [args.compiler], GCC: ["gcc-12"]}
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(compilers, args.rounds, Path(scratch))
        rows = [row for part in args.parts or PARTS for row in PARTS[part](benchmark)]
    print(format_table(rows))
    if args.chart:
        args.chart.write_text(format_chart(rows))


if __name__ == "__main__":
    main()

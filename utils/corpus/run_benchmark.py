"""Measures Strut, with and without -fclangir and threads, against stock Clang 22.

The compilers take turns on each file. A figure is the median over the rounds of
the ratio to stock in the same round. docs/performance.md has the method.
"""

import argparse
import os
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Iterator, NamedTuple, Optional, Sequence

import corpus_inputs
from benchmark_chart import format_chart
from benchmark_inputs import (
    CXX_LIBRARIES,
    CXX_WORKLOADS,
    LIBRARIES,
    Unit,
    Workload,
    workloads,
)
from benchmark_instructions import executed_rows, instruction_rows
from benchmark_report import (
    CIR,
    CLASSIC,
    COST,
    GCC,
    MEMORY,
    ONE_THREAD,
    PARSING,
    RUN_TIME,
    SHARED,
    SIZE,
    STOCK,
    TCC,
    THREADS,
    TWO_THREADS,
    Row,
    cost_goal,
    format_tables,
)
from benchmark_timing import Bench


class Job(NamedTuple):
    """A library to compile, with its goals as ratios to stock."""

    library: str
    flags: str
    wall: float
    cpu: Optional[float] = None
    threads_wall: Optional[float] = None
    threads_cpu: Optional[float] = None


C_O0 = [
    Job("zlib", "-O0", 0.6),
    Job("Duktape", "-O0", 1.0, threads_wall=0.5),
    Job("Duktape", "-O0 -g", 1.0, threads_wall=0.5),
]
C_O2 = [
    Job("Duktape", "-O2", 0.75, cpu=0.8, threads_wall=0.45, threads_cpu=0.75),
    Job("zlib", "-O2", 0.75, cpu=0.8),
    Job("stb", "-O2", 0.75, cpu=0.8, threads_wall=0.45, threads_cpu=0.75),
]
CXX_O0 = [Job(library, "-O0 -g", 0.68) for library in CXX_LIBRARIES]
CXX_O2 = [
    Job("GoogleTest", "-O2", 0.68, threads_wall=0.5),
    Job("JSON", "-O2", 0.68),
    Job("Eigen", "-O2", 0.68),
]


def goal_for(column: str, goal: Optional[float]) -> dict[str, float]:
    return {column: goal} if goal else {}


def compile_rows(bench: Bench, jobs: Sequence[Job], rounds: int) -> Iterator[Row]:
    for job in jobs:
        print(f"==> Compiling {job.library} at {job.flags}", file=sys.stderr)
        optimised = job.flags == "-O2"
        is_c = job.library in LIBRARIES
        short = is_c and not optimised
        # No goal rests on these, so they get few rounds. tcc only does C at -O0.
        fewer = {GCC: 1, PARSING: rounds if short else 1, TCC: rounds if short else 0}
        if not is_c and not job.threads_wall:
            fewer[THREADS] = 1
        costs = bench.time_compiling(
            (LIBRARIES | CXX_LIBRARIES)[job.library],
            job.flags,
            {name: fewer.get(name, rounds) for name in bench.compilers},
        )
        title, cpu_title = (
            f"{job.library}, `{job.flags}`{suffix}" for suffix in ("", ", CPU time")
        )
        goals = {CIR: job.wall, COST: cost_goal(job.flags)}
        yield Row(ONE_THREAD, title, costs("wall"), goals, charted=True)
        if job.cpu:
            yield Row(ONE_THREAD, cpu_title, costs("cpu"), goals | {CIR: job.cpu})
        if THREADS in bench.compilers:
            goals = goal_for(THREADS, job.threads_wall)
            yield Row(TWO_THREADS, title, costs("wall"), goals)
        if THREADS in bench.compilers and optimised:
            goals = goal_for(THREADS, job.threads_cpu)
            yield Row(TWO_THREADS, cpu_title, costs("cpu"), goals)
        charted = optimised and job.library in ("Duktape", "GoogleTest")
        yield Row(MEMORY, title, costs("megabytes"), {CIR: 1.1}, charted)


def shared_rows(bench: Bench, rounds: int) -> Iterator[Row]:
    sides = [name for name in (STOCK, CIR, THREADS, CLASSIC) if name in bench.compilers]
    for job in C_O0 + C_O2 + CXX_O0 + CXX_O2:
        print(f"==> Sharing a core for {job.library} at {job.flags}", file=sys.stderr)
        units = (LIBRARIES | CXX_LIBRARIES)[job.library]
        samples = bench.time_sharing(sides, units, job.flags, rounds)
        goals = {CIR: job.wall, COST: cost_goal(job.flags)}
        goals |= goal_for(THREADS, job.threads_cpu)
        yield Row(SHARED, f"{job.library}, `{job.flags}`", samples, goals)


def run_row(bench: Bench, workload: Workload, rounds: int) -> Row:
    samples = bench.time_running(workload, 3 * rounds)
    charted = workload.goal < 1
    return Row(RUN_TIME, workload.name, samples, {CIR: workload.goal}, charted)


def run_rows(bench: Bench, rounds: int) -> Iterator[Row]:
    rows = [run_row(bench, each, rounds) for each in workloads()]
    yield from rows
    means = {}
    for compiler in bench.optimisers:
        by_round = zip(*(row.samples[compiler] for row in rows))
        means[compiler] = [statistics.geometric_mean(times) for times in by_round]
    yield Row(RUN_TIME, "geometric mean", means, {CIR: 0.98, THREADS: 1.0}, True)


def size_row(bench: Bench, language: str, units: Sequence[Unit], level: str) -> Row:
    print(f"==> Measuring {language} objects at {level}", file=sys.stderr)
    sizes = bench.kilobytes(units, level)
    return Row(SIZE, f"{language}, `{level}`", sizes, {CIR: 1.02}, language == "C")


def size_rows(bench: Bench, _: int) -> Iterator[Row]:
    units = [unit for library in LIBRARIES.values() for unit in library]
    for level in ("-O2", "-Os"):
        yield size_row(bench, "C", units, level)


def cxx_rows(bench: Bench, rounds: int) -> Iterator[Row]:
    for each in CXX_WORKLOADS:
        yield run_row(bench, each, rounds)
    units = [unit for each in CXX_WORKLOADS for unit in each.units]
    yield size_row(bench, "C++", units, "-O2")


PARTS = {
    "O0": lambda bench, rounds: compile_rows(bench, C_O0, 2 * rounds + 1),
    "O2": lambda bench, rounds: compile_rows(bench, C_O2, rounds),
    "c++-O0": lambda bench, rounds: compile_rows(bench, CXX_O0, rounds),
    "c++-O2": lambda bench, rounds: compile_rows(bench, CXX_O2, rounds),
    "run": run_rows,
    "size": size_rows,
    "c++": cxx_rows,
    "shared": shared_rows,
    "instructions": instruction_rows,
    "executed": executed_rows,
}
USUAL_PARTS = [p for p in PARTS if p not in ("shared", "instructions", "executed")]
# The compilers that --quick leaves out, by their names for --also.
EXTRAS = {
    "threads": THREADS,
    "strut": CLASSIC,
    "parsing": PARSING,
    "gcc": GCC,
    "tcc": TCC,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="utils/benchmark", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="part", help=f"{', '.join(PARTS)}; default: most")
    add("--compiler", default=str(corpus_inputs.STRUT), help="Strut's clang")
    add("--rounds", type=int, default=3, help="at -O2; short jobs get more")
    add("--quick", action="store_true", help="only -fclangir and stock")
    add("--also", action="append", default=[], choices=EXTRAS, help="adds to --quick")
    add("--chart", type=Path, metavar="FILE", help="also write an SVG chart")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"no part is named {', '.join(unknown)}")
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not os.access(args.compiler, os.X_OK):
        parser.error(f"{args.compiler} was not found; utils/build builds it")

    compilers = {
        CIR: [args.compiler, "-fclangir"],
        STOCK: [corpus_inputs.STOCK],
        THREADS: [args.compiler, "-fclangir", "-fclangir-threads=2"],
        CLASSIC: [args.compiler],
        PARSING: [args.compiler, "-fsyntax-only"],
        GCC: ["gcc-12"],
        TCC: ["tcc"],
    }
    if "instructions" in args.parts:
        args.also.append("strut")
    if args.quick:
        for extra in EXTRAS.keys() - args.also:
            del compilers[EXTRAS[extra]]
    # Both "run" and "c++" give the rows of the C++ programs.
    rows: dict[object, Row] = {}
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(compilers, Path(scratch))
        for part in args.parts or USUAL_PARTS:
            for row in PARTS[part](bench, args.rounds):
                rows[row.table, row.title] = row
    print(format_tables(list(rows.values())))
    if args.chart:
        args.chart.write_text(format_chart(list(rows.values())))


if __name__ == "__main__":
    main()

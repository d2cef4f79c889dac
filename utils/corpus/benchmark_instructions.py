"""Counts the instructions of compilers and programs, whose times are too noisy."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Iterator

from benchmark_inputs import CXX_LIBRARIES, LIBRARIES, Unit, Workload, workloads
from benchmark_report import CIR, CLASSIC, COST, EXECUTED, INSTRUCTIONS, Row
from benchmark_report import STOCK, THREADS, cost_goal
from benchmark_timing import Bench, measure

_JOBS = [
    ("Duktape", "-O0"),
    ("Duktape", "-O0 -g"),
    ("GoogleTest", "-O0 -g"),
    ("Duktape", "-O2"),
    ("stb", "-O2"),
    ("GoogleTest", "-O2"),
]


def _counter(log: Path) -> list[str]:
    tool = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--log-file=/dev/null"]
    return [*tool, f"--cachegrind-out-file={log}"]


def _billions(log: Path) -> float:
    return int(re.findall(r"^summary: (\d+)", log.read_text(), re.M)[0]) / 1e9


def _count(bench: Bench, compiler: str, unit: Unit, flags: str) -> float:
    log = bench.object_path(compiler, unit, flags).with_suffix(".counts")
    bench.compile(compiler, unit, flags, _counter(log))
    return _billions(log)


def _count_run(program: Path, workload: Workload) -> list[float]:
    log = program.with_suffix(".counts")
    measure([*_counter(log), program, *workload.arguments])
    return [_billions(log)]


def executed_rows(bench: Bench, _: int) -> Iterator[Row]:
    for workload in workloads():
        print(f"==> Counting {workload.name}", file=sys.stderr)
        programs = bench.link(workload)
        sides = [name for name in (STOCK, CIR, THREADS) if name in programs]
        with ThreadPoolExecutor() as pool:
            counts = pool.map(lambda side: _count_run(programs[side], workload), sides)
        yield Row(EXECUTED, workload.name, dict(zip(sides, counts)))


def instruction_rows(bench: Bench, _: int) -> Iterator[Row]:
    sides = (CIR, CLASSIC)
    for library, flags in _JOBS:
        print(f"==> Counting {library} at {flags}", file=sys.stderr)
        units = (LIBRARIES | CXX_LIBRARIES)[library]
        with ThreadPoolExecutor() as pool:
            counts = pool.map(
                lambda side: [sum(_count(bench, side, unit, flags) for unit in units)],
                sides,
            )
        goals = {COST: cost_goal(flags)}
        title = f"{library}, `{flags}`"
        yield Row(INSTRUCTIONS, title, dict(zip(sides, counts)), goals)

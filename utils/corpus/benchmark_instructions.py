"""Counts the instructions of a compilation, where its time is too noisy to compare."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Iterator

from benchmark_inputs import CXX_LIBRARIES, LIBRARIES, Unit
from benchmark_report import CIR, CLASSIC, COST, INSTRUCTIONS, Row
from benchmark_timing import Bench

_JOBS = [
    ("Duktape", "-O0"),
    ("Duktape", "-O0 -g"),
    ("GoogleTest", "-O0 -g"),
    ("Duktape", "-O2"),
    ("stb", "-O2"),
    ("GoogleTest", "-O2"),
]


def _count(bench: Bench, compiler: str, unit: Unit, flags: str) -> float:
    log = bench.object_path(compiler, unit, flags).with_suffix(".counts")
    tool = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--log-file=/dev/null"]
    bench.compile(compiler, unit, flags, [*tool, f"--cachegrind-out-file={log}"])
    return int(re.findall(r"^summary: (\d+)", log.read_text(), re.M)[0]) / 1e9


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
        goals = {COST: 0.95 if flags == "-O2" else 1.03}
        title = f"{library}, `{flags}`"
        yield Row(INSTRUCTIONS, title, dict(zip(sides, counts)), goals)

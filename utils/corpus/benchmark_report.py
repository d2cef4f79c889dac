"""Turns the benchmark's samples into ratios and Markdown tables."""

import statistics
from dataclasses import dataclass, field
from typing import Sequence

CIR, CLASSIC, STOCK, GCC = "Strut -fclangir", "Strut", "Clang 22", "GCC 12"
THREADS, PARSING, TCC = "Two threads", "Parsing alone", "tcc"
# The column that is no compiler: the ratio of CIR to CLASSIC.
COST = "Cost of CIR"
# Each compiler's figures, one a round. A compiler may miss the later rounds.
Samples = dict[str, list[float]]


@dataclass(frozen=True)
class Table:
    quantity: str
    unit: str
    columns: Sequence[str]
    condition: str = ""
    # The compiler whose own figure is shown.
    base: str = STOCK


ONE_THREAD = Table(
    "Compile time", "s", (CIR, CLASSIC, COST, PARSING, GCC, TCC), ", one thread"
)
TWO_THREADS = Table("Compile time", "s", (THREADS, CIR, PARSING), ", two threads")
SHARED = Table("CPU time", "s", (CIR, THREADS, CLASSIC, COST), " on a shared core")
MEMORY = Table("Peak memory", "MB", (CIR, THREADS, CLASSIC, COST, GCC))
RUN_TIME = Table("Run time", "s", (CIR, THREADS, CLASSIC, COST, GCC))
SIZE = Table("Object size", "KB", (CIR, THREADS, CLASSIC, COST, GCC))
INSTRUCTIONS = Table("Instructions", "billion", (COST,), base=CLASSIC)
EXECUTED = Table("Instructions run", "billion", (CIR, THREADS))
TABLES = (
    *(ONE_THREAD, SHARED, INSTRUCTIONS, TWO_THREADS),
    *(MEMORY, RUN_TIME, EXECUTED, SIZE),
)


@dataclass(frozen=True)
class Row:
    table: Table
    title: str
    samples: Samples
    # The most that a column should measure.
    goals: dict[str, float] = field(default_factory=dict)
    charted: bool = False

    def ratios(self, column: str) -> list[float]:
        """One for each round that both sides ran, which may be none."""
        sides = (CIR, CLASSIC) if column == COST else (column, STOCK)
        return [a / b for a, b in zip(*(self.samples.get(side, []) for side in sides))]

    def median(self, column: str) -> float:
        return statistics.median(self.ratios(column))


def cost_goal(flags: str) -> float:
    """The most that CIR should cost, as a ratio to Strut without -fclangir."""
    return 0.95 if flags == "-O2" else 1.03


def _format_ratio(row: Row, column: str) -> str:
    """The median, and the quartiles; or the extremes, of four rounds or fewer."""
    ratios = sorted(row.ratios(column))
    if not ratios:
        return ""
    if len(ratios) == 1:
        is_exact = row.table in (SIZE, INSTRUCTIONS, EXECUTED)
        return f"{ratios[0]:.{3 if is_exact else 2}f}"
    trim = (len(ratios) - 1) // 4
    return f"{row.median(column):.2f} ({ratios[trim]:.2f}–{ratios[-1 - trim]:.2f})"


def _format_goal(row: Row, column: str) -> str:
    return f"{row.goals[column]:.2f}" if column in row.goals else ""


def _format_base(row: Row) -> str:
    value, unit = statistics.median(row.samples[row.table.base]), row.table.unit
    return f"{value:.{0 if unit in ('MB', 'KB') else 2}f} {unit}"


def _format_table(table: Table, rows: Sequence[Row]) -> str:
    """A goal stands to the right of its figure. Empty columns are left out."""
    columns = [
        [table.quantity + table.condition, "---", *(row.title for row in rows)],
        [table.base, "--:", *map(_format_base, rows)],
    ]
    for name in table.columns:
        for heading, format_ in (name, _format_ratio), ("Goal", _format_goal):
            cells = [format_(row, name) for row in rows]
            if not any(cells):
                break
            columns.append([heading, "--:", *cells])
    return "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns))


def format_tables(rows: Sequence[Row]) -> str:
    return "\n\n".join(
        _format_table(table, own)
        for table in TABLES
        if (own := [row for row in rows if row.table is table])
    )

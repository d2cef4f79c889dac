"""Turns the benchmark's samples into ratios, a Markdown table and an SVG chart."""

import statistics
from dataclasses import dataclass
from typing import Iterator, Optional, Sequence
from xml.sax.saxutils import escape

CIR, CLASSIC, STOCK, GCC = "Strut -fclangir", "Strut", "Clang 22", "GCC 12"
# Each compiler's figures, one a round.
Samples = dict[str, list[float]]


@dataclass(frozen=True)
class Row:
    title: str
    unit: str
    samples: Samples
    # The most that -fclangir should measure, as a ratio to stock.
    goal: Optional[float] = None
    charted: bool = True

    def ratios(self, compiler: str, base: str = STOCK) -> list[float]:
        return [a / b for a, b in zip(self.samples[compiler], self.samples[base])]

    def median(self, compiler: str) -> float:
        return statistics.median(self.ratios(compiler))


def _format_ratio(row: Row, compiler: str, base: str) -> str:
    """The median, and the quartiles; or the extremes, of four rounds or fewer."""
    ratios = sorted(row.ratios(compiler, base))
    if len(ratios) == 1:
        return f"{ratios[0]:.3f}"
    trim = (len(ratios) - 1) // 4
    spread = f"{ratios[trim]:.2f}–{ratios[-1 - trim]:.2f}"
    return f"{statistics.median(ratios):.2f} ({spread})"


def _format_stock(row: Row) -> str:
    value = statistics.median(row.samples[STOCK])
    digits = 2 if row.unit == "s" else 0
    return f"{value:.{digits}f} {row.unit}"


def format_table(rows: Sequence[Row]) -> str:
    pairs = [(name, STOCK) for name in rows[0].samples if name != STOCK]
    header = ["", STOCK, "Goal", *(name for name, _ in pairs)]
    if {CIR, CLASSIC} <= rows[0].samples.keys():
        pairs.append((CIR, CLASSIC))
        header.append("Cost of CIR")
    lines = [header, ["---"] + ["--:"] * (len(header) - 1)]
    for row in rows:
        goal = f"{row.goal:.2f}" if row.goal else ""
        ratios = (_format_ratio(row, *pair) for pair in pairs)
        lines.append([row.title, _format_stock(row), goal, *ratios])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


_COLOURS = {CIR: "#0b62b8", CLASSIC: "#8fbde8", GCC: "#c4c4c4"}
_LEFT, _TOP, _UNIT, _BAR, _LIMIT = 290, 56, 240, 11, 2.0


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(text)}</text>'


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    size = f'width="{width:.0f}" height="{height:.0f}"'
    return f'<rect x="{x:.0f}" y="{y:.0f}" {size} fill="{colour}"/>'


def _chart_elements(rows: Sequence[Row]) -> Iterator[str]:
    compilers = [name for name in _COLOURS if name in rows[0].samples]
    pitch = (len(compilers) + 1) * _BAR
    width, height = _LEFT + _LIMIT * _UNIT + 40, _TOP + len(rows) * pitch
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" '
        f'height="{height}" font-family="sans-serif" font-size="13">'
    )
    yield _box(0, 0, width, height, "white")
    yield _text(10, 22, "Ratio to Clang 22; shorter is better", 'font-weight="bold"')
    yield _text(_LEFT + _UNIT, _TOP - 10, "Clang 22 = 1", 'text-anchor="middle"')
    yield _box(_LEFT + _UNIT, _TOP - 5, 1, height - _TOP, "#888")
    for column, compiler in enumerate(compilers):
        yield _box(_LEFT + 40 + 140 * column, 12, _BAR, _BAR, _COLOURS[compiler])
        yield _text(_LEFT + 56 + 140 * column, 22, compiler)
    for index, row in enumerate(rows):
        top = _TOP + index * pitch
        title = row.title.replace("`", "")
        yield _text(_LEFT - 8, top + pitch / 2, title, 'text-anchor="end"')
        for line, compiler in enumerate(compilers):
            ratio, y = row.median(compiler), top + line * _BAR
            length = min(ratio, _LIMIT) * _UNIT
            yield _box(_LEFT, y, length, _BAR - 1, _COLOURS[compiler])
            yield _text(_LEFT + length + 4, y + 9, f"{ratio:.2f}", 'font-size="10"')
    yield "</svg>"


def format_chart(rows: Sequence[Row]) -> str:
    return "\n".join(_chart_elements([row for row in rows if row.charted])) + "\n"

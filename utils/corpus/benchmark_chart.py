"""Draws the benchmark's main rows as an SVG bar chart."""

from typing import Iterator, Sequence
from xml.sax.saxutils import escape

from benchmark_report import CIR, CLASSIC, GCC, TABLES, THREADS, Row

_COLOURS = {THREADS: "#e07b00", CIR: "#0b62b8", CLASSIC: "#8fbde8", GCC: "#c4c4c4"}
_LEFT, _TOP, _UNIT, _BAR, _LIMIT = 290, 56, 240, 11, 2.0


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(text)}</text>'


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    size = f'width="{width:.0f}" height="{height:.0f}"'
    return f'<rect x="{x:.0f}" y="{y:.0f}" {size} fill="{colour}"/>'


def _chart_elements(rows: Sequence[Row]) -> Iterator[str]:
    compilers = [name for name in _COLOURS if all(name in row.samples for row in rows)]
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
        yield _box(_LEFT + 130 * column, 12, _BAR, _BAR, _COLOURS[compiler])
        yield _text(_LEFT + 16 + 130 * column, 22, compiler)
    for index, row in enumerate(rows):
        top = _TOP + index * pitch
        title = f"{row.table.quantity}, {row.title}".replace("`", "")
        yield _text(_LEFT - 8, top + pitch / 2, title, 'text-anchor="end"')
        for line, compiler in enumerate(compilers):
            ratio, y = row.median(compiler), top + line * _BAR
            length = min(ratio, _LIMIT) * _UNIT
            yield _box(_LEFT, y, length, _BAR - 1, _COLOURS[compiler])
            yield _text(_LEFT + length + 4, y + 9, f"{ratio:.2f}", 'font-size="10"')
    yield "</svg>"


def format_chart(rows: Sequence[Row]) -> str:
    charted = [row for row in rows if row.charted]
    charted.sort(key=lambda row: TABLES.index(row.table))
    return "\n".join(_chart_elements(charted)) + "\n"

"""Compares a run of a random shader with its evaluation, and explains a difference."""

from typing import Optional

from random_shaders import Shader
from random_trace import Shown
from random_values import from_word
from shader_tools import Buffers


def located(shader: Shader, shown: Shown) -> str:
    line = shader.hlsl.count("\n", 0, shader.hlsl.index(shown.line)) + 1
    return f"line {line}: {shown.line}\n  {shown.expression.text}"


def first_wrong_value(shader: Shader, out: list[str], each_lane: bool) -> Optional[str]:
    """`each_lane` says that the shader was compiled with -DEACH_LANE."""
    words = map(int, out[1:])
    for shown in shader.shown:
        if not each_lane:
            if next(words) != shown.hash():
                return f"{located(shader, shown)} is not {shown.value}"
        elif (got := [next(words) for _ in shown.value]) != shown.words():
            value = list(map(from_word, got, shown.expression.type.lanes))
            return f"{located(shader, shown)} is {value}, not {shown.value}"
    return "more values were shown than expected" if any(words) else None


def first_wrong_output(shader: Shader, buffers: Buffers) -> Optional[str]:
    for binding, place, offsets in shader.outputs:
        if binding not in buffers:
            return f"{place.text} is not a writable buffer at binding {binding}"
        scalars = zip(place.type.leaves(), place.type.lanes, offsets, place.cell)
        for leaf, element, offset, wanted in scalars:
            got = from_word(int(buffers[binding][offset]), element)
            if got != wanted:
                where = f"{place.text}{leaf} (word {offset})"
                return f"at the end, {where} is {got}, not {wanted}"
    return None


def fault(shader: Shader, buffers: Buffers, each_lane: bool = False) -> Optional[str]:
    wrong = first_wrong_value(shader, buffers[0], each_lane)
    return wrong or first_wrong_output(shader, buffers)

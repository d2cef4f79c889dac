"""What HLSL's expressions mean: the oracle for the random shaders.

Each node has its text, and a closure that evaluates it. A value is the flat list
of its scalars. Evaluation raises `Undefined` where devices or compilers may
differ, and the generator then drops the statement.
"""

import math
import operator
import struct
from typing import Any, Callable, NamedTuple, Optional, Sequence

from random_types import ELEMENTS, Type, numeric

Value = list[float]  # Integers and bools are Python's ints.
Lane = Callable[..., Any]  # From a scalar of each operand to one of the result.

COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda a, b: a << (b & 31),
    ">>": lambda a, b: a >> (b & 31),
}
SHIFTS = ["<<", ">>"]


class Undefined(Exception):
    """The result is not the same on every device."""


class Expr(NamedTuple):
    text: str
    type: Type
    value: Callable[[], Value]


class Place(NamedTuple):
    """Some scalars of a variable. Nothing recurses, so each variable is one cell."""

    text: str
    type: Type
    cell: Value
    indices: Callable[[], Sequence[int]]
    writable: bool

    def load(self) -> Expr:
        cell, indices = self.cell, self.indices
        return Expr(self.text, self.type, lambda: [cell[i] for i in indices()])

    def store(self, indices: Sequence[int], value: Value) -> None:
        for index, scalar in zip(indices, value, strict=True):
            self.cell[index] = scalar

    def pick(self, suffix: str, type: Type, lanes: Sequence[int]) -> "Place":
        """A member, or a swizzle."""

        def indices() -> list[int]:
            outer = self.indices()
            return [outer[lane] for lane in lanes]

        return Place(self.text + suffix, type, self.cell, indices, self.writable)

    def part(self, index: int) -> "Place":
        parts = self.type.parts
        start = sum(len(part.lanes) for part in parts[:index])
        lanes = range(start, start + len(parts[index].lanes))
        return self.pick(self.type.step(index), parts[index], lanes)

    def members(self, prefix: str) -> list["Place"]:
        """The members, as a method or a `cbuffer` names them."""
        indices = range(len(self.type.parts))
        return [self.part(i)._replace(text=f"{prefix}{i}") for i in indices]

    def subscript(self, index: Expr) -> "Place":
        type = self.type.parts[0]

        def indices() -> Sequence[int]:
            return nth(self.indices(), len(type.lanes), index)

        text = f"{self.text}[{index.text}]"
        return Place(text, type, self.cell, indices, self.writable)


def nth(items: Sequence[Any], size: int, index: Expr) -> list[Any]:
    start = int(index.value()[0]) * size
    return [items[start + offset] for offset in range(size)]


def variable(name: str, type: Type, writable: bool = True) -> Place:
    count = len(type.lanes)
    return Place(name, type, [0] * count, lambda: range(count), writable)


def exact(number: float) -> float:
    """Floats this small and coarse give one result however they are fused or summed."""
    if abs(number) >= 2**14 or number * 256 % 1:
        raise Undefined
    return number


def wrap(number: float, element: str) -> float:
    if element == "float":
        return exact(number)
    if element == "bool":
        return int(number != 0)
    bias = 2**31 if element == "int" else 0
    return (int(number) + bias) % 2**32 - bias


def to_word(number: float, element: str) -> int:
    """The scalar's bits, with one pattern for both zeros."""
    if element == "float" and number:
        return int.from_bytes(struct.pack("<f", number), "little")
    return int(number) % 2**32


def from_word(word: int, element: str) -> float:
    if element == "float":
        return float(struct.unpack("<f", word.to_bytes(4, "little"))[0])
    return wrap(word, element)


def convert_scalar(number: float, source: str, target: str) -> float:
    if source == target:
        return number
    if target == "float":
        if from_word(to_word(number, target), target) != number:
            raise Undefined
        return number
    result = wrap(number, target)
    if source == "float" and target != "bool":
        if result != int(number) or (target == "uint" and number < 0):
            raise Undefined
    return result


def convert_value(value: Value, source: Type, target: Type) -> Value:
    """A splat, a truncation or a flat conversion."""
    lanes: Sequence[int] = range(len(target.lanes))
    if source.kind == "scalar":
        lanes = [0] * len(lanes)
    elif source.kind == target.kind == "matrix":
        rows, columns = map(range, target.shape)
        lanes = [r * source.shape[1] + c for r in rows for c in columns]
    return [
        convert_scalar(value[lane], source.lanes[lane], element)
        for lane, element in zip(lanes, target.lanes)
    ]


def convert(source: Expr, type: Type) -> Expr:
    """An implicit conversion, which leaves the text as it is."""
    if source.type is type:
        return source
    return Expr(
        source.text, type, lambda: convert_value(source.value(), source.type, type)
    )


def cast(source: Expr, type: Type) -> Expr:
    return convert(source, type)._replace(text=f"(({type.name}){source.text})")


def literal(number: float, element: str, typed: bool = True) -> Expr:
    """Without `typed`, the literal takes its type from its context."""
    text = str(float(number) if element == "float" else number)
    if element == "bool":
        text = "true" if number else "false"
    elif typed or not -(2**31) < number < 2**31:
        text = {"int": "int({})", "uint": "{}u", "float": "{}f"}[element].format(text)
    text = f"({text})" if text.startswith("-") else text
    return Expr(text, numeric(element), lambda: [number])


def flatten(text: str, type: Type, pieces: Sequence[Expr]) -> Expr:
    """A constructor or an initializer list."""
    sources = [element for piece in pieces for element in piece.type.lanes]
    assert len(sources) == len(type.lanes)

    def value() -> Value:
        scalars = [scalar for piece in pieces for scalar in piece.value()]
        return list(map(convert_scalar, scalars, sources, type.lanes))

    return Expr(text, type, value)


def construct(type: Type, pieces: Sequence[Expr]) -> Expr:
    return flatten(f"{type.name}({', '.join(p.text for p in pieces)})", type, pieces)


def lanewise(text: str, type: Type, lane: Lane, *inputs: Expr) -> Expr:
    def value() -> Value:
        values = zip(*(source.value() for source in inputs), strict=True)
        return [wrap(lane(*scalars), type.element) for scalars in values]

    return Expr(text, type, value)


def intrinsic(name: str, type: Type, lane: Lane, *inputs: Expr) -> Expr:
    text = f"{name}({', '.join(source.text for source in inputs)})"
    return lanewise(text, type, lane, *inputs)


def arithmetic(symbol: str, element: str, a: float, b: float) -> float:
    if element == "float":
        exact(a), exact(b)
    if symbol in OPERATORS:
        return wrap(OPERATORS[symbol](a, b), element)
    # A device divides floats by multiplying with an approximate reciprocal.
    inexact = element == "float" and abs(math.frexp(b)[0]) != 0.5
    if b == 0 or inexact or (a, b) == (-(2**31), -1):
        raise Undefined
    remainder = math.fmod(a, b)
    if symbol == "%":
        return wrap(remainder, element)
    return wrap(a / b if element == "float" else (a - remainder) // b, element)


def operand_type(symbol: str, left: Type, right: Type) -> Type:
    """A scalar is splat, the larger operand is truncated, and bools count as ints."""
    element = max(left.element, right.element, key=ELEMENTS.index)
    if symbol in SHIFTS:
        element = left.element
    if element == "bool" and symbol not in [*COMPARISONS, "&", "|", "^"]:
        element = "int"
    common = tuple(min(a, b) for a, b in zip(left.shape, right.shape))
    return numeric(element, common or left.shape or right.shape)


def binary(symbol: str, left: Expr, right: Expr) -> Expr:
    type = operand_type(symbol, left.type, right.type)
    text = f"({left.text} {symbol} {right.text})"
    operands = convert(left, type), convert(right, type)
    if symbol in COMPARISONS:
        return lanewise(text, type.of("bool"), COMPARISONS[symbol], *operands)
    return lanewise(
        text, type, lambda a, b: arithmetic(symbol, type.element, a, b), *operands
    )


def product(name: str, type: Type, left: Expr, right: Expr) -> Expr:
    """`mul` or `dot`. A vector is a row on the left and a column on the right."""
    inner = left.type.shape[-1]
    columns = len(right.type.lanes) // inner

    def value() -> Value:
        a, b = left.value(), right.value()
        result = []
        for lane in range(len(type.lanes)):
            row, column = divmod(lane, columns)
            pairs = zip(a[row * inner:][:inner], b[column::columns])
            terms = [arithmetic("*", type.element, *pair) for pair in pairs]
            result.append(wrap(sum(terms), type.element))
        return result

    return Expr(f"{name}({left.text}, {right.text})", type, value)


def rearrange(text: str, type: Type, source: Expr, lanes: Sequence[int]) -> Expr:
    def value() -> Value:
        scalars = source.value()
        return [scalars[lane] for lane in lanes]

    return Expr(text, type, value)


class Function(NamedTuple):
    name: str
    result: Type
    parameters: list[tuple[str, Place]]  # Each is "in", "out" or "inout".
    run: Callable[[], Value]
    this: Optional[Place]
    is_pure: bool


def call(function: Function, arguments: Sequence[Expr | Place]) -> Expr:
    """Copy in, run, and copy out. A method's first argument is its object."""
    texts = [argument.text for argument in arguments]
    parameters, prefix = function.parameters, ""
    if function.this:
        parameters, prefix = [("inout", function.this), *parameters], f"{texts.pop(0)}."

    def value() -> Value:
        inputs, outputs = [], []
        for (mode, parameter), argument in zip(parameters, arguments, strict=True):
            if isinstance(argument, Place):
                outputs.append((parameter, argument, argument.indices()))
                argument = argument.load()
            if mode != "out":
                inputs.append((parameter, convert(argument, parameter.type).value()))
        for parameter, scalars in inputs:
            parameter.cell[:] = scalars
        result = function.run()
        for source, place, indices in outputs:
            place.store(indices, convert_value(source.cell, source.type, place.type))
        return result

    return Expr(f"{prefix}{function.name}({', '.join(texts)})", function.result, value)

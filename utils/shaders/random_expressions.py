"""Generates the expressions of a random shader. None has a side effect."""

import math
from typing import Callable, Optional, Sequence

from random_choices import Choices
from random_places import Places
from random_types import BOOL, ELEMENTS, UINT, Shape, Type, numeric
from random_values import (
    COMPARISONS,
    SHIFTS,
    Expr,
    Function,
    Lane,
    binary,
    call,
    cast,
    construct,
    convert,
    flatten,
    intrinsic,
    lanewise,
    literal,
    nth,
    product,
    rearrange,
)

SIGNED, INTEGERS, NUMBERS = ["int", "float"], ["int", "uint"], ELEMENTS[1:]
# The name, the element types, the number of arguments, and one lane's result.
INTRINSICS: list[tuple[str, list[str], int, Lane]] = [
    ("min", NUMBERS, 2, min),
    ("max", NUMBERS, 2, max),
    ("abs", SIGNED, 1, abs),
    ("floor", ["float"], 1, math.floor),
    ("ceil", ["float"], 1, math.ceil),
    ("trunc", ["float"], 1, math.trunc),
    ("frac", ["float"], 1, lambda x: x % 1),
    ("saturate", ["float"], 1, lambda x: min(max(x, 0), 1)),
    ("step", ["float"], 2, lambda edge, x: x >= edge),
    ("countbits", ["uint"], 1, int.bit_count),
    ("reversebits", ["uint"], 1, lambda x: int(f"{x:032b}"[::-1], 2)),
]


def converts_safely(sources: Sequence[str], targets: Sequence[str]) -> bool:
    """Whether there are enough sources, and any value of theirs would convert."""
    return len(sources) >= len(targets) and all(
        a == b or "bool" in (a, b) or "float" not in (a, b)
        for a, b in zip(sources, targets)
    )


class Expressions:
    def __init__(self, random: Choices) -> None:
        self.random = random
        self.places = Places(random, self.index)
        self.functions: list[Function] = []
        # Each reads a scalar or a vector from a resource.
        self.readers: list[Callable[[], Expr]] = []
        self.makers: list[Callable[[Type, int], Optional[Expr]]] = [
            *[self.arithmetic, self.comparison, self.product] * 4,
            *[self.constructor, self.conversion, self.selection, self.read] * 2,
            *[self.unary, self.conditional, self.logic, self.reduction],
            *[self.intrinsic, self.transpose, self.flat_cast, self.call, self.call],
        ]

    def any(self, type: Type, depth: int) -> Expr:
        """An expression of exactly this type."""
        if not type.is_numeric:
            is_copy = type.kind == "array" or self.random.chance(0.8)
            place = self.places.exactly(type) if is_copy else None
            made = place.load() if place else self.flat_cast(type, depth)
            return made or cast(literal(0, "int", typed=False), type)
        while depth > 0 and self.random.chance(0.93):
            if made := self.random.choice(self.makers)(type, depth - 1):
                assert made.type == type, made.text
                return made
        place = self.places.numeric(type, depth) if self.random.chance(0.92) else None
        return place.load() if place else self.constant(type)

    def is_available(self, type: Type) -> bool:
        """Only a cast can make an array out of nothing."""
        if type.kind != "array" or self.random.has("flat-casts"):
            return True
        return any(type in place.type.contents for place in self.places.scope)

    def constant(self, type: Type) -> Expr:
        if type.kind == "scalar":
            return literal(self.random.number(type.name), type.name)
        lanes = [literal(self.random.number(e), e, typed=False) for e in type.lanes]
        return construct(type, lanes)

    def index(self, length: int, depth: int = 0) -> Expr:
        index = binary("%", self.any(UINT, depth), literal(length, "uint"))
        if self.random.has("conversions", 0.2):
            return cast(index, numeric("int"))
        return index

    def condition(self, depth: int) -> Expr:
        if self.random.has("conversions", 0.1):
            return convert(self.any(numeric(self.random.choice(NUMBERS)), depth), BOOL)
        return self.comparison(BOOL, depth) or self.any(BOOL, depth)

    # Conversions

    def convertible(self, source: Type, element: str, depth: int) -> Expr:
        """An expression whose value should survive a conversion to `element`."""
        made = self.any(source, depth)
        if source.element == "float" and element == "uint":
            return intrinsic("abs", source, abs, made)
        if source.element not in INTEGERS or element != "float":
            return made
        mask = 0xF0000000 if self.random.has("overflow", 0.05) else 15
        if source.element == "uint":
            return binary("&", made, literal(mask, "uint"))
        return binary(">>", made, literal(27, "int", typed=False))

    def other_shape(self, shape: Shape) -> Shape:
        """A shape that is splat or truncated to `shape`."""
        if shape and self.random.has("truncation", 0.2):
            return tuple(self.random.randint(length, 4) for length in shape)
        return () if self.random.chance(0.3) else shape

    def other_element(self, type: Type, shape: Shape, highest: str = "float") -> Type:
        elements = self.random.elements(shape)
        lower = [e for e in elements if ELEMENTS.index(e) <= ELEMENTS.index(highest)]
        if lower and self.random.has("conversions", 0.4):
            return numeric(self.random.choice(lower), shape)
        return numeric(type.element, shape)

    def operand(self, type: Type, depth: int) -> Expr:
        """An expression that is converted to this type implicitly."""
        if not type.is_numeric:
            return self.any(type, depth)
        shape = self.other_shape(type.shape)
        if not type.shape and self.random.has("truncation", 0.1):
            shape = (self.random.randint(2, 4),)
        source = self.other_element(type, shape)
        return convert(self.convertible(source, type.element, depth), type)

    def argument(self, type: Type, depth: int) -> Expr:
        if not type.is_numeric or self.random.has("converted-arguments"):
            return self.operand(type, depth)
        source = self.other_element(type, type.shape)
        return convert(self.convertible(source, type.element, depth), type)

    def conversion(self, type: Type, depth: int) -> Optional[Expr]:
        if type.element in INTEGERS and len(type.shape) < 2 and self.random.chance(0.2):
            source = self.any(type.of(self.random.choice(INTEGERS)), depth)
            return intrinsic(f"as{type.element}", type, int, source)
        return cast(self.operand(type, depth), type)

    def flat_cast(self, type: Type, depth: int) -> Optional[Expr]:
        if not self.random.has("flat-casts"):
            return None
        if type.is_numeric and len(type.lanes) == 4 and self.random.chance(0.5):
            other = numeric(type.element, (4,) if type.kind == "matrix" else (2, 2))
            if self.random.has("matrices") and self.random.allows(other):
                return cast(self.any(other, depth), type)
        place = self.places.find(
            lambda source: not (source.is_numeric and type.is_numeric)
            and converts_safely(source.lanes, type.lanes)
        )
        if place:
            return cast(place.load(), type)
        return None if type.is_numeric else cast(self.index(9), type)

    def pieces(self, type: Type, depth: int, aggregates: bool) -> list[Expr]:
        """Expressions whose scalars, in order, fill `type`."""
        pieces, lanes = [], list(type.lanes)

        def fits(source: Type) -> bool:
            count = len(source.lanes)
            return (
                (source.kind == "matrix" or aggregates and not source.is_numeric)
                and count <= len(lanes)
                and converts_safely(source.lanes, lanes[:count])
            )

        while lanes:
            is_flat = self.random.has("flat-braces", 0.4)
            if is_flat and (place := self.places.find(fits)):
                pieces.append(place.load())
            elif self.random.chance(0.3):
                number = self.random.number(lanes[0])
                pieces.append(literal(number, lanes[0], typed=False))
            else:
                count = min(self.random.randint(1, 4), len(lanes))
                shape = (count,) if count > 1 and len(set(lanes[:count])) == 1 else ()
                source = self.other_element(numeric(lanes[0]), shape)
                pieces.append(self.convertible(source, lanes[0], depth))
            del lanes[: len(pieces[-1].type.lanes)]
        return pieces

    def constructor(self, type: Type, depth: int) -> Optional[Expr]:
        if type.kind == "scalar":
            return None
        pieces = self.pieces(type, depth if type.kind == "vector" else 0, False)
        return construct(type, pieces)

    def braces(self, type: Type) -> Expr:
        if not self.random.has("flat-braces", 0.7):
            pieces = [
                self.any(part, 0) if part.is_numeric else self.braces(part)
                for part in type.parts or [type]
            ]
            return flatten(f"{{{', '.join(p.text for p in pieces)}}}", type, pieces)
        pieces = self.pieces(type, 0, aggregates=True)
        texts = [piece.text for piece in pieces]
        if self.random.chance(0.5):
            # Inner braces mean nothing, wherever they are.
            first, last = sorted(self.random.choices(range(len(texts)), k=2))
            texts[first] = "{" + texts[first]
            texts[last] += "}"
        return flatten(f"{{{', '.join(texts)}}}", type, pieces)

    # Operators

    def symbol(self, type: Type) -> str:
        """An arithmetic operator for a type other than bool."""
        symbols = ["+", "+", "-", "-", "*", "*", "/"]
        if type.element != "float":
            symbols += ["&", "|", "^", *SHIFTS]
        if type.element == "uint" or self.random.has("signed-remainders"):
            symbols += ["%"]
        return self.random.choice(symbols)

    def right_operand(self, symbol: str, type: Type, source: Type, depth: int) -> Expr:
        """An expression near the type `source`, for an operation in `type`."""
        if symbol in "/%" and type.element == "float":
            return literal(self.random.choice([2, -2, 4, 0.5]), "float", typed=False)
        if symbol in "/%":
            odd = binary(">>", self.any(type, depth), literal(1, "int", typed=False))
            return binary("|", odd, literal(1, type.element, typed=False))
        made = self.convertible(source, type.element, depth)
        if symbol in SHIFTS and not self.random.has("wide-shifts"):
            made = self.any(source.of(type.element), depth)
            return binary("&", made, literal(31, type.element))
        return made

    def operands(self, symbol: str, type: Type, depth: int) -> tuple[Expr, Expr]:
        """Two expressions that an operator brings to `type`."""
        shapes = [type.shape, self.other_shape(type.shape)]
        self.random.shuffle(shapes)
        if symbol in "/%":
            shapes[0] = type.shape
        left = numeric(type.element, shapes[0])
        right = self.other_element(type, shapes[1], highest=type.element)
        if symbol in SHIFTS:
            right = self.other_element(type, shapes[1], highest="uint")
        elif symbol not in "/%" and self.random.chance(0.5):
            left, right = right, left
        if type.element == "int" and symbol in "+-*":
            if self.random.has("bool-arithmetic", 0.2) and self.random.has("bools"):
                left, right = left.of("bool"), right.of("bool")
        first = self.convertible(left, type.element, depth)
        if left == type and type is not BOOL and self.random.chance(0.15):
            if symbol not in ["/", "%", *SHIFTS]:
                number = self.random.number(type.element)
                return first, literal(number, type.element, typed=False)
        return first, self.right_operand(symbol, type, right, depth)

    def has_operators(self, type: Type) -> bool:
        return type.kind != "matrix" or self.random.has("matrix-operators")

    def arithmetic(self, type: Type, depth: int) -> Optional[Expr]:
        if type.element == "bool":
            if not self.random.has("bool-arithmetic", 0.3):
                return None
            # Compilers differ on whether the result is a bool or an int.
            operands = self.any(type, depth), self.any(type, depth)
            return cast(binary(self.random.choice("&|^"), *operands), type)
        symbol = self.symbol(type)
        if not self.has_operators(type):
            symbol = self.random.choice("+-")
        return binary(symbol, *self.operands(symbol, type, depth))

    def comparison(self, type: Type, depth: int) -> Optional[Expr]:
        if type.element != "bool" or not self.has_operators(type):
            return None
        compared = type.of(self.random.choice(NUMBERS))
        symbol = self.random.choice(list(COMPARISONS))
        if symbol in ("==", "!=") and self.random.has("bools", 0.3):
            compared = type
        return binary(symbol, *self.operands(symbol, compared, depth))

    def unary(self, type: Type, depth: int) -> Optional[Expr]:
        source = type
        if type.element == "bool":
            source = self.other_element(type, type.shape)
        elif type.element == "int" and self.random.has("bool-arithmetic", 0.2):
            source = type.of("bool")
        made = self.any(source, depth)
        if type.element == "bool":
            return lanewise(f"(!{made.text})", type, lambda x: not x, made)
        if source.element in INTEGERS and self.random.chance(0.5):
            return lanewise(f"(~{made.text})", type, lambda x: ~x, made)
        return lanewise(f"(-{made.text})", type, lambda x: -x, made)

    def conditional(self, type: Type, depth: int) -> Optional[Expr]:
        a, b = self.any(type, depth), self.any(type, depth)
        if self.random.has("hlsl-2021", 0.5):
            mask = self.any(type.of("bool"), depth)
            return intrinsic("select", type, lambda c, x, y: x if c else y, mask, a, b)
        test = self.condition(0)
        text = f"({test.text} ? {a.text} : {b.text})"
        return Expr(text, type, lambda: (a if test.value()[0] else b).value())

    def logic(self, type: Type, depth: int) -> Optional[Expr]:
        if type.element != "bool":
            return None
        name, symbol, lane = self.random.choice([("and", "&&", min), ("or", "||", max)])
        if type is BOOL:
            a, b = self.condition(depth), self.condition(depth)
            return lanewise(f"({a.text} {symbol} {b.text})", type, lane, a, b)
        if not self.random.has("hlsl-2021"):
            return None
        return intrinsic(name, type, lane, self.any(type, depth), self.any(type, depth))

    def select_from(self, source: Expr, type: Type) -> Expr:
        suffix, lanes = self.places.swizzle(source.type, len(type.lanes), False)
        text = f"({source.text})" if source.type.kind == "scalar" else source.text
        return rearrange(text + suffix, type.of(source.type.element), source, lanes)

    def selection(self, type: Type, depth: int) -> Optional[Expr]:
        """A swizzle, a row or a lane of a value that is not in a variable."""
        other = self.random.numeric().of(type.element)
        if type.kind == "matrix" or not self.random.allows(other):
            return None
        if other.parts[:1] == (type,) and self.random.has("run-time-indices", 0.7):
            source, index = self.any(other, depth), self.index(len(other.parts))
            text = f"{source.text}[{index.text}]"
            return Expr(text, type, lambda: nth(source.value(), len(type.lanes), index))
        if other.kind == "matrix" and not self.random.has("matrix-swizzles"):
            return None
        return self.select_from(self.any(other, depth), type)

    # Calls

    def read(self, type: Type, depth: int) -> Optional[Expr]:
        if type.kind == "matrix" or not self.readers:
            return None
        made = self.random.choice(self.readers)()
        if not converts_safely([made.type.element], [type.element]):
            return None
        if made.type.shape != type.shape:
            made = self.select_from(made, type)
        return made if made.type == type else cast(made, type)

    def intrinsic(self, type: Type, depth: int) -> Optional[Expr]:
        rows = [row for row in INTRINSICS if type.element in row[1]]
        if not rows or not self.has_operators(type):
            return None
        name, _, count, lane = self.random.choice(rows)
        if type.kind == "matrix" and name.endswith("bits"):
            return None
        arguments = [self.any(type, depth) for _ in range(count)]
        return intrinsic(name, type, lane, *arguments)

    def reduction(self, type: Type, depth: int) -> Optional[Expr]:
        source = self.random.numeric()
        if type is not BOOL or not self.has_operators(source):
            return None
        made, reduce = self.any(source, depth), self.random.choice([any, all])
        text = f"{reduce.__name__}({made.text})"
        return Expr(text, type, lambda: [int(reduce(made.value()))])

    def product(self, type: Type, depth: int) -> Optional[Expr]:
        if type.element == "bool" or not self.random.has("mul", 0.5):
            return None
        inner = self.random.choice(self.random.choice(self.random.matrix_shapes))
        rows, columns = type.shape[:1], type.shape[1:]
        if type.kind == "vector" and self.random.chance(0.5):
            rows, columns = columns, rows
        left = numeric(type.element, (*rows, inner))
        right = numeric(type.element, (inner, *columns))
        if not self.random.allows(left) or not self.random.allows(right):
            return None
        if type.shape and not self.random.has("matrices"):
            return None
        if type.name in INTEGERS and not self.random.has("integer-dot"):
            return None
        name = "mul" if type.shape else self.random.choice(["mul", "dot"])
        return product(name, type, self.any(left, depth), self.any(right, depth))

    def transpose(self, type: Type, depth: int) -> Optional[Expr]:
        if type.kind != "matrix":
            return None
        rows, columns = type.shape
        source = self.any(numeric(type.element, (columns, rows)), depth)
        lanes = [c * rows + r for r in range(rows) for c in range(columns)]
        return rearrange(f"transpose({source.text})", type, source, lanes)

    def call(self, type: Type, depth: int) -> Optional[Expr]:
        functions = [f for f in self.functions if f.is_pure and f.result == type]
        if not functions:
            return None
        function = self.random.choice(functions)
        if not all(self.is_available(p.type) for _, p in function.parameters):
            return None
        arguments = [self.argument(p.type, depth) for _, p in function.parameters]
        if function.this:
            if not (this := self.places.exactly(function.this.type)):
                return None
            arguments.insert(0, this.load())
        return call(function, arguments)

"""The types of the random shaders, and where a buffer holds their scalars."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Iterator

# In the order of HLSL's promotions: an operator converts to the later of two.
ELEMENTS = ["bool", "int", "uint", "float"]
ROW_WORDS = 4

Shape = tuple[int, ...]


@dataclass(frozen=True)
class Type:
    kind: str  # scalar, vector, matrix, array, struct or buffer (of structs)
    name: str
    parts: tuple["Type", ...] = ()  # A matrix's parts are its rows.
    row_major: tuple[int, ...] = ()  # The members whose matrices lie by row.

    @cached_property
    def lanes(self) -> tuple[str, ...]:
        """The type of each scalar, in the order of an initializer list."""
        return sum((part.lanes for part in self.parts), ()) or (self.name,)

    @cached_property
    def is_numeric(self) -> bool:
        return self.kind in ("scalar", "vector", "matrix")

    @cached_property
    def shape(self) -> Shape:
        assert self.is_numeric
        return (len(self.parts), *self.parts[0].shape) if self.parts else ()

    @cached_property
    def contents(self) -> tuple["Type", ...]:
        """The types of the values in it: itself, its members and its elements."""
        inner = [] if self.is_numeric else [t for p in self.parts for t in p.contents]
        return tuple(dict.fromkeys(inner if self.kind == "buffer" else [self, *inner]))

    @property
    def element(self) -> str:
        return self.lanes[0]

    def of(self, element: str) -> "Type":
        return numeric(element, self.shape)

    def holds(self, kind: str) -> bool:
        return self.kind == kind or any(part.holds(kind) for part in self.parts)

    def step(self, index: int | str) -> str:
        return f".m{index}" if self.kind == "struct" else f"[{index}]"

    def leaves(self) -> Iterator[str]:
        """The path to each scalar."""
        if not self.parts:
            yield ""
        for index, part in enumerate(self.parts):
            yield from (self.step(index) + rest for rest in part.leaves())

    def declare(self, name: str) -> str:
        base, bracket, bounds = self.name.partition("[")
        return f"{base} {name}{bracket}{bounds}"


@cache
def numeric(element: str, shape: Shape = ()) -> Type:
    kind = ["scalar", "vector", "matrix"][len(shape)]
    parts = (numeric(element, shape[1:]),) * shape[0] if shape else ()
    return Type(kind, element + "x".join(map(str, shape)), parts)


def array(element: Type, length: int) -> Type:
    name = element.declare(f"[{length}]").replace(" ", "")
    return Type("array", name, (element,) * length)


BOOL, INT, UINT, FLOAT = map(numeric, ELEMENTS)


def round_up(value: int, alignment: int) -> int:
    return -(-value // alignment) * alignment


def straddles(start: int, type: Type) -> bool:
    return type.kind == "vector" and start % ROW_WORDS + len(type.parts) > ROW_WORDS


@dataclass(frozen=True)
class Layout:
    """HLSL's rows for a constant buffer, or DXC's relaxed std430, in words.

    `strict` gives GLSL's std140 or std430 instead.
    """

    constant: bool
    strict: bool = False

    def stored(self, type: Type, by_row: bool) -> Type:
        """A matrix is stored as an array of its rows or its columns."""
        if type.kind != "matrix":
            return type
        count, length = type.shape if by_row else type.shape[::-1]
        return array(numeric(type.element, (length,)), count)

    def alignment(self, type: Type, by_row: bool) -> int:
        type = self.stored(type, by_row)
        if type.is_numeric:
            return ROW_WORDS if len(type.lanes) == 3 else len(type.lanes)
        if self.constant:
            return ROW_WORDS
        return max(self.alignment(*part) for part in self.parts(type, by_row))

    def parts(self, type: Type, by_row: bool) -> list[tuple[Type, bool]]:
        if type.kind == "struct":
            return [(part, i in type.row_major) for i, part in enumerate(type.parts)]
        return [(part, by_row) for part in type.parts]

    def size(self, type: Type, by_row: bool) -> int:
        end = max(self.words(type, by_row)) + 1
        if type.kind in ("scalar", "vector") or (self.constant and not self.strict):
            return end
        return round_up(end, self.alignment(type, by_row))

    def starts(self, type: Type, by_row: bool) -> list[int]:
        """Where each member of a struct, or each element of an array, begins."""
        if type.kind == "array":
            size = self.size(type.parts[0], by_row)
            stride = round_up(size, self.alignment(type, by_row))
            return [stride * index for index in range(len(type.parts))]
        starts, end = [], 0
        for part, part_by_row in self.parts(type, by_row):
            alignment = self.alignment(part, part_by_row)
            if part.kind == "vector" and not self.strict:
                alignment = ROW_WORDS if straddles(end, part) else 1
            starts.append(round_up(end, alignment))
            end = starts[-1] + self.size(part, part_by_row)
        return starts

    def words(self, type: Type, by_row: bool = False) -> list[int]:
        """The offset of each of `type.lanes`."""
        if type.kind == "matrix":
            rows, columns = map(range, type.shape)
            starts = self.starts(self.stored(type, by_row), by_row)
            if by_row:
                return [starts[r] + c for r in rows for c in columns]
            return [starts[c] + r for r in rows for c in columns]
        if type.is_numeric:
            return list(range(len(type.lanes)))
        parts = zip(self.starts(type, by_row), self.parts(type, by_row))
        return [start + word for start, part in parts for word in self.words(*part)]

    def is_valid(self, type: Type, by_row: bool = False, base: int = 0) -> bool:
        """The relaxed rule can put a nested vector across a row. Vulkan forbids it."""
        if type.is_numeric:
            return not straddles(base, type)
        parts = zip(self.starts(type, by_row), self.parts(type, by_row))
        return all(self.is_valid(*part, base + start) for start, part in parts)

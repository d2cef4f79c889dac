"""LLVM dialect types with their x86-64 layout, and random choices of them.

The layout is worked out here from the LangRef, independently of Strut's.
"""

import random
from dataclasses import dataclass
from typing import Iterator

# The indices of an element, outermost first.
Path = tuple[int, ...]


def align_to(size: int, align: int) -> int:
    return -(-size // align) * align


@dataclass(frozen=True)
class Type:
    name: str
    store_size: int
    align: int
    # For a struct or an array, each element with its offset.
    elements: tuple[tuple[int, "Type"], ...] = ()

    def __str__(self) -> str:
        return self.name

    @property
    def alloc_size(self) -> int:
        return align_to(self.store_size, self.align)

    def parts(self) -> Iterator[tuple[Path, int, "Type"]]:
        """Yield the path, offset and type of this type and of all within it."""
        yield (), 0, self
        for index, (start, element) in enumerate(self.elements):
            for path, offset, part in element.parts():
                yield (index, *path), start + offset, part

    def leaves(self) -> list[tuple[Path, int, "Type"]]:
        return [part for part in self.parts() if not part[2].elements]


def array(element: Type, count: int) -> Type:
    stride = element.alloc_size
    return Type(f"!llvm.array<{count} x {element}>", count * stride, element.align,
                tuple((index * stride, element) for index in range(count)))


def struct(fields: list[Type], packed: bool) -> Type:
    end, align, elements = 0, 1, []
    for field in fields:
        if not packed:
            end, align = align_to(end, field.align), max(align, field.align)
        elements.append((end, field))
        end += field.alloc_size
    body = f"{'packed ' * packed}({', '.join(map(str, fields))})"
    return Type(f"!llvm.struct<{body}>", align_to(end, align), align, tuple(elements))


# MLIR 22 has the right size for the ordinary types.
ORDINARY = [
    Type("i8", 1, 1), Type("i16", 2, 2), Type("i32", 4, 4), Type("i64", 8, 8),
    Type("i128", 16, 16), Type("f32", 4, 4), Type("f64", 8, 8),
    Type("!llvm.ptr", 8, 8), Type("vector<2xi32>", 8, 8),
    Type("vector<4xf32>", 16, 16),
]
AWKWARD = [
    Type("i24", 3, 4), Type("i48", 6, 8), Type("f80", 10, 16),
    Type("vector<3xf32>", 12, 16), Type("vector<3xi8>", 3, 4),
]


def scalars(ordinary: bool) -> list[Type]:
    return ORDINARY if ordinary else ORDINARY + AWKWARD * 2


def random_type(rng: random.Random, ordinary: bool, depth: int = 0) -> Type:
    """Return a type. MLIR 22 has the right offsets in an `ordinary` one, which
    has only ordinary scalars, and no struct inside a packed one."""
    if rng.random() < (0.1, 0.7, 0.85, 1)[depth]:
        return rng.choice(scalars(ordinary))
    if rng.random() < 0.25:
        return array(random_type(rng, ordinary, depth + 1), rng.randint(1, 3))
    fields = [random_type(rng, ordinary, depth + 1) for _ in range(rng.randint(1, 4))]
    may_pack = not ordinary or not any("struct" in field.name for field in fields)
    return struct(fields, packed=may_pack and rng.random() < 0.3)

"""Chooses parts of the variables in scope: members, elements, rows and swizzles."""

from typing import Callable, Optional

from random_choices import Choices
from random_types import Type, numeric
from random_values import Expr, Place

Test = Callable[[Type], bool]


class Places:
    def __init__(self, random: Choices, index: Callable[[int, int], Expr]) -> None:
        self.random = random
        self.index = index
        self.scope: list[Place] = []
        # Indices hold places with indices of their own, which must come to an end.
        self.in_index = False

    def step(self, place: Place, part: int, depth: int = 0) -> Place:
        if place.type.kind == "struct" or self.in_index:
            return place.part(part)
        if not self.random.has("run-time-indices", 0.5):
            return place.part(part)
        self.in_index = True
        index = self.index(len(place.type.parts), min(depth, 1))
        self.in_index = False
        return place.subscript(index)

    def inside(self, place: Place, test: Test) -> Place:
        """Go through members and elements to one whose type passes."""
        while True:
            parts = [] if place.type.is_numeric else enumerate(place.type.parts)
            ways = [i for i, part in parts if any(map(test, part.contents))]
            fits = place.type.kind != "buffer" and test(place.type)
            if not ways or (fits and self.random.chance(0.5)):
                return place
            place = self.step(place, self.random.choice(ways))

    def find(self, test: Test, roots: Optional[list[Place]] = None) -> Optional[Place]:
        roots = self.scope if roots is None else roots
        roots = [root for root in roots if any(map(test, root.type.contents))]
        return self.inside(self.random.choice(roots), test) if roots else None

    def exactly(self, type: Type) -> Optional[Place]:
        return self.find(lambda other: other.name == type.name)

    def swizzle(self, type: Type, count: int, distinct: bool) -> tuple[str, list[int]]:
        lanes = self.random.choices(range(len(type.lanes)), k=count)
        if distinct:
            lanes = self.random.sample(range(len(type.lanes)), count)
        if type.kind != "matrix":
            letters = self.random.choice(["xyzw", "xyzw", "rgba"])
            return "." + "".join(letters[lane] for lane in lanes), lanes
        prefix, base = self.random.choice([("_m", 0), ("_", 1)])
        cells = [divmod(lane, type.shape[1]) for lane in lanes]
        return "." + "".join(f"{prefix}{r + base}{c + base}" for r, c in cells), lanes

    def swizzled(self, place: Place, count: int, write: bool) -> Place:
        suffix, lanes = self.swizzle(place.type, count, distinct=write)
        type = numeric(place.type.element, (count,) if count > 1 else ())
        return place.pick(suffix, type, lanes)

    def narrow(self, place: Place, count: int, write: bool, depth: int = 0) -> Place:
        """`count` lanes of a scalar, a vector or a matrix."""
        random = self.random
        if place.type.kind == "matrix":
            too_short = write and place.type.shape[1] < count
            if too_short or random.has("matrix-swizzles", 0.5):
                return self.swizzled(place, count, write)
            place = self.step(place, random.randrange(len(place.type.parts)), depth)
        lanes = len(place.type.lanes)
        if lanes == count and (count == 1 or random.chance(0.6)):
            return place
        if lanes > 1 and random.chance(0.2):
            lanes = random.randint(max(count, 2), lanes if write else 4)
            place = self.swizzled(place, lanes, write)
        if count == 1 and random.chance(0.5):
            return self.step(place, random.randrange(lanes), depth)
        return self.swizzled(place, count, write)

    def numeric(self, type: Type, depth: int) -> Optional[Place]:
        """A place of this type to read."""
        if type.kind == "matrix":
            return self.exactly(type)
        place = self.find(lambda t: t.is_numeric and t.element == type.element)
        return place and self.narrow(place, len(type.lanes), False, depth)

    def most_lanes(self, type: Type) -> int:
        """How many lanes of a numeric type can be written as one vector."""
        if type.kind == "matrix" and not self.random.has("matrix-swizzles"):
            return type.shape[1]
        return min(len(type.lanes), 4)

    def target(self, whole: Place) -> Place:
        """All of a place, or some of its lanes, to write."""
        if whole.type.kind not in ("vector", "matrix") or self.random.chance(0.35):
            return whole
        count = self.random.randint(1, self.most_lanes(whole.type))
        return self.narrow(whole, count, write=True, depth=1)

"""What the parts of random_classes.py know about a program's classes and scopes."""

import random
from dataclasses import dataclass, field, replace
from typing import Optional


class Dice(random.Random):
    def chance(self, share: float) -> bool:
        return self.random() < share

    def literal(self) -> str:
        return str(self.randrange(100))


@dataclass(eq=False)
class Class:
    """A class with `get()`, `operator bool` and a default constructor."""

    name: str
    # Each direct base, and whether it is virtual.
    bases: list[tuple["Class", bool]] = field(default_factory=list)
    # How many probes an object holds, at most.
    weight: int = 1
    # The virtual functions that take and return a probe, inherited ones too.
    methods: list[str] = field(default_factory=list)
    # An aggregate's members, with their lengths if they are arrays. Any other
    # class is constructed from an int.
    elements: list[tuple["Class", Optional[int]]] = field(default_factory=list)
    # Whether there is a constructor from a probe and an int.
    takes_probe: bool = False
    inherits_constructors: bool = False
    # Assignment may copy a virtual base any number of times.
    assignable: bool = True

    def virtual_bases(self) -> list["Class"]:
        found = []
        for base, is_virtual in self.bases:
            found += base.virtual_bases() + [base] * is_virtual
        return list(dict.fromkeys(found))

    def fixed_parts(self) -> list["Class"]:
        """Return this class, and the bases that lie at a fixed offset in it."""
        bases = [base for base, is_virtual in self.bases if not is_virtual]
        return [self, *(part for base in bases for part in base.fixed_parts())]

    def parts(self) -> list["Class"]:
        """Return the class of the whole object and of each base subobject."""
        roots = [self, *self.virtual_bases()]
        return [part for root in roots for part in root.fixed_parts()]


PROBE = Class("Probe")


@dataclass(frozen=True)
class Function:
    name: str
    # None stands for int.
    result: Optional[Class]
    parameter: Class
    by_value: bool


@dataclass(frozen=True)
class Scope:
    """What code at some place in a program may name and do."""

    classes: tuple[Class, ...]
    # Whether GCC may build this code, which must then log what Clang's does.
    portable: bool
    functions: tuple[Function, ...] = ()
    ints: tuple[str, ...] = ()
    objects: tuple[tuple[str, Class], ...] = ()
    # The statements that leave this place, other than `return`.
    jumps: tuple[str, ...] = ()
    # None stands for int.
    result: Optional[Class] = None
    may_return: bool = True
    in_try: bool = False

    def with_object(self, name: str, kind: Class) -> "Scope":
        return replace(self, objects=(*self.objects, (name, kind)))

    def with_jumps(self, *jumps: str) -> "Scope":
        return replace(self, jumps=(*self.jumps, *jumps))

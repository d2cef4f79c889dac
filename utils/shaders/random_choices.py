"""The seeded choices behind a random shader, and the features that it may use."""

import random
from typing import Collection

from random_types import ELEMENTS, Shape, Type, numeric

# Each shader has a random subset of these, so that one fault does not hide the rest.
PORTABLE = """
    matrices mul bools overflow undefined-values conversions truncation
    compound-assignment run-time-indices control-flow functions methods overloads
    out-parameters aliased-arguments statics groupshared constant-buffers
    structured-buffers byte-address-buffers typed-buffers textures orientation
    pack-matrix
""".split()
# glslang 12 often refuses these or gets them wrong, so many shaders have none.
NOT_IN_GLSLANG = """
    integer-matrices matrix-swizzles matrix-operators integer-dot signed-remainders
    bool-arithmetic hlsl-2021 converted-arguments flat-casts flat-braces
    packed-layouts constant-buffer-structs templated-loads wide-shifts mixed-assignment
""".split()
FEATURES = PORTABLE + NOT_IN_GLSLANG


class Choices(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.names = 0
        self.features = {name for name in PORTABLE if self.chance(0.7)}
        share = self.choice([0, 0, 0.1, 0.7, 0.7])
        self.features |= {name for name in NOT_IN_GLSLANG if self.chance(share)}
        # With few shapes, a variable more often fits where one is wanted.
        self.matrix_shapes = [(self.randint(2, 4), self.randint(2, 4))]
        self.matrix_shapes += [(2, 2), self.matrix_shapes[0][::-1]]

    def exclude(self, features: Collection[str]) -> None:
        self.features -= set(features)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def has(self, feature: str, probability: float = 1) -> bool:
        assert feature in FEATURES
        return feature in self.features and self.chance(probability)

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def elements(self, shape: Shape) -> list[str]:
        if len(shape) == 2 and not self.has("integer-matrices"):
            return ["float"]
        return ELEMENTS if self.has("bools") else ELEMENTS[1:]

    def allows(self, type: Type) -> bool:
        return type.element in self.elements(type.shape)

    def numeric(self) -> Type:
        shape: Shape = () if self.chance(0.25) else (self.randint(2, 4),)
        if self.has("matrices", 0.3):
            shape = self.choice(self.matrix_shapes)
        return numeric(self.choice(self.elements(shape)), shape)

    def number(self, element: str) -> float:
        if element == "bool":
            return self.randrange(2)
        if element == "float":
            return self.randint(-24, 24) / self.choice([1, 1, 2, 4])
        lowest = -(2**31) if element == "int" else 0
        if self.has("overflow", 0.3):
            return lowest + self.choice([0, 2**32 - 1, self.getrandbits(32)])
        return self.randint(max(lowest, -40), 40)

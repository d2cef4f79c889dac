"""Gives a random shader its textures, which hold what `run-shader` puts in them."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Optional, Sequence

from random_buffers import Buffers, Output
from random_trace import Statement
from random_types import Type, array, numeric
from random_values import Expr, Place, Value, binary, construct, literal, variable

SAMPLER = 11
# The lengths in space, and the layers, that `run-shader` gives each kind of image.
KINDS = {
    "1D": ((4,), ()),
    "1DArray": ((4,), (2,)),
    "2D": ((4, 4), ()),
    "2DArray": ((4, 4), (2,)),
    "3D": ((4, 4, 4), ()),
}


@dataclass
class Texture:
    name: str
    texel: Type
    space: tuple[int, ...]
    layers: tuple[int, ...]

    def levels(self) -> int:
        return max(self.space).bit_length()

    def extent(self, level: int) -> list[int]:
        return [*(max(length >> level, 1) for length in self.space), *self.layers]

    def position(self, coordinates: Sequence[float], level: int = 0) -> int:
        """Texels are counted along x first, and level by level. Edges are clamped."""
        position = 0
        for coordinate, length in reversed([*zip(coordinates, self.extent(level))]):
            position = position * length + min(max(int(coordinate), 0), length - 1)
        return position + sum(math.prod(self.extent(lower)) for lower in range(level))

    def fetch(self, coordinates: Sequence[float], level: int = 0) -> Value:
        """A read-only texture has four channels, whatever the shader takes of them."""
        first = 4 * self.position(coordinates, level)
        return [first + channel for channel in range(len(self.texel.lanes))]


def vector(element: str, lanes: Sequence[Expr]) -> Expr:
    type = numeric(element, (len(lanes),) if len(lanes) > 1 else ())
    return construct(type, lanes)


class Textures:
    def __init__(self, buffers: Buffers) -> None:
        self.buffers, self.statements = buffers, buffers.statements
        self.random, self.index = buffers.random, buffers.expressions.index

    def level(self, texture: Texture) -> Expr:
        if self.random.chance(0.5):
            return self.index(texture.levels())
        return literal(self.random.randrange(texture.levels()), "uint")

    def coordinates(self, texture: Texture, level: int = 0) -> list[Expr]:
        return [
            self.index(length)
            if self.random.chance(0.6)
            else literal(self.random.randrange(length), "uint")
            for length in texture.extent(level)
        ]

    def load(self, texture: Texture) -> Expr:
        level = self.random.randrange(texture.levels()) * self.random.chance(0.7)
        lanes = self.coordinates(texture, level)
        at = vector("uint", lanes)
        with_level = vector("int", [*lanes, literal(level, "int", typed=False)])
        forms = [f".Load({with_level.text})", f".mips[{level}][{at.text}]"]
        form = f"[{at.text}]" if level == 0 else self.random.choice(forms)
        value = partial(texture.fetch, level=level)
        return Expr(texture.name + form, texture.texel, lambda: value(at.value()))

    def location(self, texture: Texture, within: float) -> Expr:
        """Normalized coordinates that lie `within` a texel of level 0, and a layer."""
        lanes = self.coordinates(texture)
        for axis, length in enumerate(texture.space):
            moved = binary("+", lanes[axis], literal(within, "float"))
            lanes[axis] = binary("/", moved, literal(length, "float"))
        return vector("float", lanes)

    def offset(self, texture: Texture) -> tuple[str, list[int]]:
        """The last argument of a method, if there is one, and the texels it adds."""
        if self.random.chance(0.6):
            return "", [0] * len(texture.space)
        steps = [self.random.randint(-2, 2) for _ in texture.space]
        lanes = [literal(step, "int", typed=False) for step in steps]
        return f", {vector('int', lanes).text}", steps

    def texel_at(
        self, texture: Texture, location: Value, level: int, steps: Sequence[float]
    ) -> Value:
        """`steps` are in texels."""
        scaled = zip(location, texture.extent(level), steps)
        coordinates = [math.floor(u * length + step) for u, length, step in scaled]
        return texture.fetch([*coordinates, *location[len(steps):]], level)

    def sample(self, texture: Texture) -> Expr:
        at = self.location(texture, self.random.choice([0.25, 0.5, 0.75]))
        level, (offset, steps) = self.level(texture), self.offset(texture)
        return Expr(
            f"{texture.name}.SampleLevel(Nearest, {at.text}, {level.text}{offset})",
            texture.texel,
            lambda: self.texel_at(texture, at.value(), int(level.value()[0]), steps),
        )

    def gather(self, texture: Texture) -> Expr:
        at, (offset, (x, y)) = self.location(texture, 1), self.offset(texture)
        channel = self.random.randrange(len(texture.texel.lanes))
        first = self.random.choice(["", "Red"])
        method = "Gather" + [first, "Green", "Blue", "Alpha"][channel]
        corners = [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)]
        return Expr(
            f"{texture.name}.{method}(Nearest, {at.text}{offset})",
            numeric(texture.texel.element, (4,)),
            lambda: [
                self.texel_at(texture, at.value(), 0, (x + dx, y + dy))[channel]
                for dx, dy in corners
            ],
        )

    def dimensions(self, texture: Texture, has_levels: bool) -> tuple[Statement, Expr]:
        level: Optional[Expr] = None
        if has_levels and self.random.chance(0.5):
            level = self.level(texture)
        count = len(texture.extent(0)) + bool(level)
        names = [self.random.name("size") for _ in range(count)]
        sizes = [variable(name, numeric("uint")) for name in names]

        def run() -> None:
            extent = texture.extent(int(level.value()[0]) if level else 0)
            for size, length in zip(sizes, [*extent, texture.levels()]):
                size.cell[0] = length

        arguments = ", ".join([level.text, *names] if level else names)
        text = f"uint {', '.join(names)}; {texture.name}.GetDimensions({arguments});"
        return Statement(text, run), vector("uint", [size.load() for size in sizes])

    def add_read_only(self, binding: int, kind: str, texture: Texture) -> None:
        type = f"Texture{kind}<{texture.texel.name}>"
        self.buffers.declare(binding, f"{type} {texture.name}")
        methods = [self.load, *[self.sample] * (texture.texel.element == "float")]
        if kind.startswith("2D") and texture.texel.element == "float":
            methods.append(self.gather)
        self.buffers.add_reader(lambda: self.random.choice(methods)(texture))
        self.statements.writers.append(partial(self.dimensions, texture, True))

    def add_writable(self, binding: int, kind: str, texture: Texture) -> None:
        type, size = texture.texel, len(texture.texel.lanes)
        texels = variable(texture.name, array(type, math.prod(texture.extent(0))))
        texels.cell[:] = range(len(texels.cell))
        self.statements.trace.cells.append(texels.cell)

        def texel() -> Place:
            at = vector("uint", self.coordinates(texture))

            def indices() -> range:
                first = size * texture.position(at.value())
                return range(first, first + size)

            return Place(f"{texture.name}[{at.text}]", type, texels.cell, indices, True)

        self.buffers.declare(binding, f"RWTexture{kind}<{type.name}> {texture.name}")
        self.buffers.outputs.append(Output(binding, texels, range(len(texels.cell))))
        self.buffers.add_reader(lambda: texel().load())
        self.statements.writers += [lambda: self.statements.store(texel())] * 2
        self.statements.writers.append(partial(self.dimensions, texture, False))

    def texture(self, name: str, kind: str, shapes: list[tuple[int, ...]]) -> Texture:
        element = self.random.choice(["float", "float", "int", "uint"])
        texel = numeric(element, self.random.choice(shapes))
        return Texture(name, texel, *KINDS[kind])

    def add(self) -> None:
        # One texture is not square, so that a swap of its axes shows.
        wide = Texture("Wide", numeric("float", (4,)), (8, 4), ())
        self.add_read_only(9, "2D", wide)
        self.buffers.declare(SAMPLER, "SamplerState Nearest")
        self.buffers.uses[-1] = partial(self.sample, wide)
        self.buffers.options += ["-extent=9=8,4", f"-sampler={SAMPLER}=nearest"]

        kind = self.random.choice(list(KINDS))
        image = self.texture("Image", kind, [(), (2,), (3,), (4,)])
        self.add_read_only(10, kind, image)
        kind = self.random.choice(list(KINDS))
        self.add_writable(12, kind, self.texture("RwImage", kind, [(), (4,)]))

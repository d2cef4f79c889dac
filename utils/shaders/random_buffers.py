"""Gives a random shader its buffers, with their contents and the ways to use them."""

import operator
from dataclasses import replace
from typing import Callable, NamedTuple, Sequence

from random_statements import Statements, assign
from random_trace import BUFFER_WORDS, Statement
from random_types import UINT, Layout, Type, array, numeric
from random_values import (
    Expr,
    Place,
    binary,
    from_word,
    literal,
    to_word,
    variable,
    wrap,
)

# Shaders run in batches with the same input, so each word must suit every type.
# These are the bits of small floats, and some are zero for the sake of bools.
WORDS = [
    to_word((i * 37 % 131 - 65) / 4 if i % 7 != 3 else 0, "float")
    for i in range(BUFFER_WORDS)
]
ATOMICS: dict[str, Callable[[int, int], int]] = {
    "Add": operator.add,
    "And": operator.and_,
    "Or": operator.or_,
    "Xor": operator.xor,
    "Min": min,
    "Max": max,
    "Exchange": lambda old, new: new,
}


class Output(NamedTuple):
    """A writable buffer, and the word that holds each of its scalars."""

    binding: int
    place: Place
    words: Sequence[int]


class Buffers:
    def __init__(self, statements: Statements, struct: Callable[[], Type]) -> None:
        self.statements, self.expressions = statements, statements.expressions
        self.random, self.places = statements.random, statements.places
        self.struct = struct
        self.declarations: list[str] = []
        self.options: list[str] = []  # For run-shader.
        self.outputs: list[Output] = []
        # Each reads a buffer. An input or an output must not be optimised away.
        self.uses: list[Callable[[], Expr]] = []

    def declare(self, binding: int, text: str) -> None:
        self.declarations.append(f"[[vk::binding({binding})]] {text};")

    def fill(self, binding: int) -> None:
        self.options.append(f"-input={binding}={','.join(map(str, WORDS))}")

    def laid_out(self, name: str, binding: int, count: int) -> tuple[Place, list[int]]:
        """`count` structs, or the one struct of a constant buffer, and their words."""
        layout = Layout(constant=not count)
        while True:
            struct = self.struct()
            type = array(struct, count) if count else struct
            words = layout.words(type)
            as_in_glsl = words == Layout(layout.constant, strict=True).words(type)
            if max(words) < BUFFER_WORDS and layout.is_valid(struct):
                if as_in_glsl or self.random.has("packed-layouts"):
                    break
        place = variable(name, type, writable=name.startswith("Rw"))
        place.cell[:] = [from_word(WORDS[w], e) for w, e in zip(words, type.lanes)]
        self.fill(binding)
        return place, words

    def add_places(self, places: list[Place]) -> None:
        def use() -> Expr:
            root = self.random.choice(places)
            return self.places.inside(root, lambda type: len(type.lanes) <= 16).load()

        self.places.scope += places
        self.uses.append(use)

    def add_constants(self, members: Callable[[Type, str], str]) -> None:
        place, _ = self.laid_out("Constants", 2, 0)
        if self.random.has("constant-buffer-structs", 0.6):
            self.declare(2, f"ConstantBuffer<{place.type.name}> Constants")
            self.add_places([place])
            return
        self.declare(2, f"cbuffer Constants {{{members(place.type, 'c')} }}")
        self.add_places(place.members("c"))

    def add_structured(self) -> None:
        for binding, prefix, name in [(3, "", "Structs"), (4, "RW", "RwStructs")]:
            place, words = self.laid_out(name, binding, self.random.randint(2, 3))
            struct = place.type.parts[0]
            self.declare(binding, f"{prefix}StructuredBuffer<{struct.name}> {name}")
            self.add_places([place._replace(type=replace(place.type, kind="buffer"))])
            if prefix:
                self.outputs.append(Output(binding, place, words))

    def words(self, name: str, contents: Sequence[int], type: Type) -> Place:
        """A buffer that is used through methods or whole elements only."""
        place = variable(name, array(type, 8))
        place.cell[:] = contents[: len(place.cell)]
        self.statements.trace.cells.append(place.cell)
        return place

    def add_reader(self, read: Callable[[], Expr]) -> None:
        self.expressions.readers.append(read)
        self.uses.append(read)

    # Byte-address buffers

    def at_address(self, buffer: Place, type: Type) -> Place:
        """The words for a value of `type`. The place's text is their address."""
        index = self.expressions.index(len(buffer.cell) - len(type.lanes) + 1)

        def indices() -> range:
            start = int(index.value()[0])
            return range(start, start + len(type.lanes))

        text = binary("*", index, literal(4, "uint")).text
        return Place(text, type, buffer.cell, indices, True)

    def raw_type(self, elements: list[str]) -> tuple[Type, str]:
        """A type, and the suffix of the methods that load and store it."""
        count = self.random.randint(1, 4)
        type = numeric("uint", (count,) if count > 1 else ())
        if self.random.has("templated-loads", 0.6):
            type = type.of(self.random.choice(elements))
            return type, f"<{type.name}>"
        return type, type.name.removeprefix("uint")

    def raw_load(self, buffer: Place, elements: list[str]) -> Expr:
        type, suffix = self.raw_type(elements)
        words = self.at_address(buffer, type).load()
        return Expr(
            f"{buffer.text}.Load{suffix}({words.text})",
            type,
            lambda: [from_word(int(word), type.element) for word in words.value()],
        )

    def raw_store(self, buffer: Place) -> tuple[Statement, Expr]:
        type, suffix = self.raw_type(["int", "uint"])
        target = self.at_address(buffer, type.of("uint"))
        source = self.expressions.any(type, 2)
        text = f"{buffer.text}.Store{suffix}({target.text}, {source.text});"
        method = "Load" + target.type.name.removeprefix("uint")
        stored = target.load()._replace(text=f"{buffer.text}.{method}({target.text})")
        return Statement(text, assign(target, source).value), stored

    def atomic(self, buffer: Place) -> tuple[Statement, Expr]:
        name, combine = self.random.choice(list(ATOMICS.items()))
        target, operand = self.at_address(buffer, UINT), self.expressions.any(UINT, 1)
        old = variable(self.random.name("old"), UINT)

        def run() -> None:
            old.cell[:] = target.load().value()
            new = combine(int(old.cell[0]), int(operand.value()[0]))
            target.store(target.indices(), [wrap(new, "uint")])

        arguments = f"{target.text}, {operand.text}, {old.text}"
        text = f"uint {old.text}; {buffer.text}.Interlocked{name}({arguments});"
        return Statement(text, run), old.load()

    def add_byte_address(self) -> None:
        source = self.words("Bytes", WORDS, numeric("uint", (4,)))
        self.declare(5, "ByteAddressBuffer Bytes")
        self.fill(5)
        self.add_reader(lambda: self.raw_load(source, ["int", "uint", "float"]))

        target = self.words("RwBytes", range(BUFFER_WORDS), UINT)
        self.declare(6, "RWByteAddressBuffer RwBytes")
        self.outputs.append(Output(6, target, range(len(target.cell))))
        self.add_reader(lambda: self.raw_load(target, ["int", "uint"]))
        self.statements.writers.append(lambda: self.raw_store(target))
        self.statements.writers.append(lambda: self.atomic(target))

    # Typed buffers

    def typed_element(self, buffer: Place) -> Place:
        return buffer.subscript(self.expressions.index(len(buffer.type.parts)))

    def typed_load(self, buffer: Place) -> Expr:
        index = self.expressions.index(len(buffer.type.parts))
        element = buffer.subscript(index).load()
        if self.random.chance(0.5):
            return element._replace(text=f"{buffer.text}.Load({index.text})")
        return element

    def add_typed(self) -> None:
        def contents(name: str, type: Type) -> Place:
            place = self.words(name, range(BUFFER_WORDS), type.of("uint"))
            if type.element == "float":
                place.cell[:] = [from_word(WORDS[int(i)], "float") for i in place.cell]
            return place._replace(type=array(type, len(place.type.parts)))

        source = contents("Texels", numeric(self.random.choice(["int", "uint"]), (4,)))
        self.declare(7, f"Buffer<{source.type.parts[0].name}> Texels")
        self.add_reader(lambda: self.typed_load(source))

        element = self.random.choice(["int", "uint", "float"])
        type = numeric(element, self.random.choice([(), (4,)]))
        target = contents("RwTexels", type)
        self.declare(8, f"RWBuffer<{type.name}> RwTexels")
        if element == "float":
            self.fill(8)
        self.outputs.append(Output(8, target, range(len(target.cell))))
        self.add_reader(lambda: self.typed_load(target))
        self.statements.writers.append(
            lambda: self.statements.store(self.typed_element(target))
        )

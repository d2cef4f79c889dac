"""Generates the random compute shader of a seed.

The shader is evaluated as it is generated, so its results are known without a
compiler, and each of its statements has one defined result.
"""

import re
from typing import Collection, NamedTuple

from random_buffers import Buffers, Output
from random_choices import Choices
from random_expressions import Expressions
from random_statements import Context, Statements
from random_textures import Textures
from random_trace import PROLOGUE, Shown, Statement, Trace, sequence
from random_types import Type, array, numeric
from random_values import variable

STATEMENTS = 8
NOTHING = Statement("", lambda: None)


class Shader(NamedTuple):
    hlsl: str
    features: set[str]
    options: tuple[str, ...]  # For run-shader.
    shown: list[Shown]
    outputs: list[Output]


class Generator:
    def __init__(self, random: Choices) -> None:
        self.random, self.trace = random, Trace()
        self.expressions = Expressions(random)
        self.statements = Statements(self.expressions, self.trace)
        self.buffers = Buffers(self.statements, self.struct)
        self.scope = self.expressions.places.scope
        self.by_row = random.has("pack-matrix", 0.3)
        self.structs: dict[Type, str] = {}
        self.declarations: list[str] = []

    def member(self) -> Type:
        small = [type for type in self.statements.aggregates if len(type.lanes) <= 8]
        type = self.random.numeric()
        if small and self.random.chance(0.2):
            type = self.random.choice(small)
        if len(type.lanes) <= 6 and self.random.chance(0.25):
            return array(type, self.random.randint(1, 3))
        return type

    def struct(self) -> Type:
        parts = tuple(self.member() for _ in range(self.random.randint(1, 4)))
        row_major = tuple(
            index
            for index in range(len(parts))
            if self.by_row != self.random.has("orientation", 0.5)
        )
        type = Type("struct", self.random.name("S"), parts, row_major)
        self.structs[type] = ""
        return type

    def members(self, struct: Type, prefix: str) -> str:
        text = ""
        for index, part in enumerate(struct.parts):
            by_row = index in struct.row_major
            if part.holds("matrix") and not part.holds("struct"):
                if by_row != self.by_row or self.random.has("orientation", 0.3):
                    text += " row_major" if by_row else " column_major"
            text += f" {part.declare(f'{prefix}{index}')};"
        return text

    def add_aggregates(self) -> None:
        element = self.random.numeric()
        if len(element.lanes) <= 6:
            self.statements.aggregates.append(array(element, self.random.randint(2, 3)))
        for _ in range(self.random.randint(1, 2)):
            while len((struct := self.struct()).lanes) > 20:
                pass
            if self.random.has("methods", 0.7):
                method, text = self.statements.function(struct)
                self.expressions.functions.append(method)
                self.structs[struct] = f"\n{text}\n"
            self.statements.aggregates.append(struct)

    def add_resources(self) -> None:
        # Word i holds i, and the compiler cannot know it.
        numbers = variable("In", Type("buffer", "", (numeric("uint"),) * 64), False)
        numbers.cell[:] = range(64)
        self.scope.append(numbers)
        self.buffers.declare(1, "StructuredBuffer<uint> In")
        if self.random.has("constant-buffers"):
            self.buffers.add_constants(self.members)
        if self.random.has("structured-buffers", 0.8):
            self.buffers.add_structured()
        if self.random.has("byte-address-buffers", 0.4):
            self.buffers.add_byte_address()
        if self.random.has("typed-buffers", 0.4):
            self.buffers.add_typed()
        if self.random.has("textures", 0.45):
            Textures(self.buffers).add()

    def add_static(self) -> None:
        type = self.statements.type()
        qualifier = self.random.choice(["static ", "static ", "static const "])
        made = self.statements.defined(
            lambda: self.statements.declaration(type, qualifier)
        )
        self.declarations.append(made.text)

    def seeded(self, element: str) -> Statement:
        """A vector whose lanes are known only at run time."""
        type = numeric(element, (4,))
        first = self.random.randrange(60)
        place = variable(self.random.name("v"), type)
        lanes = ", ".join(f"In[{first + i}]" for i in (2, 0, 3, 1))
        bias = first + 1 if element != "uint" else 0
        place.cell[:] = [first + i - bias for i in (2, 0, 3, 1)]
        self.scope.append(place)
        text = f"{type.name} {place.text} = {type.name}({lanes}) - {bias};"
        return Statement(text, lambda: None)

    def main(self) -> str:
        statements, body = self.statements, []
        if self.random.has("groupshared", 0.5):
            shared = variable("Shared", statements.type())
            self.declarations.append(f"groupshared {shared.type.declare('Shared')};")
            body.append(statements.fill(shared))
        with statements.scope(Context(first_local=len(self.scope))):
            body += [self.seeded(element) for element in ("int", "uint", "float")]
            for use in self.buffers.uses:
                body.append(statements.defined(lambda: self.trace.show(NOTHING, use())))
            for _ in range(STATEMENTS):
                body.append(statements.defined(lambda: statements.statement(2)))
            last = self.scope[-1].load()
            body.append(statements.defined(lambda: self.trace.show(NOTHING, last)))
        return "[numthreads(1, 1, 1)]\nvoid main() " + sequence(body, braces=True).text

    def used_structs(self, code: str) -> list[str]:
        """A struct refers only to earlier ones, so one pass backwards finds all."""
        texts: list[str] = []
        for struct, methods in reversed(self.structs.items()):
            if re.search(rf"\b{struct.name}\b", code):
                members = self.members(struct, "m")
                texts.insert(0, f"struct {struct.name} {{{members}{methods or ' '}}};")
                code += texts[0]
        return texts

    def shader(self) -> Shader:
        self.add_aggregates()
        self.add_resources()
        for _ in range(self.random.randint(1, 2) * self.random.has("statics")):
            self.add_static()
        for _ in range(self.random.randint(1, 2) * self.random.has("functions")):
            function, text = self.statements.function()
            self.expressions.functions.append(function)
            self.declarations.append(text)
        main = self.main()
        code = "\n".join([*self.buffers.declarations, *self.declarations, main])
        code = "\n".join([*self.trace.used_helpers(code), code])
        pragma = ["#pragma pack_matrix(row_major)"] * self.by_row
        return Shader(
            "\n".join([*pragma, PROLOGUE, *self.used_structs(code), code, ""]),
            self.random.features,
            tuple(self.buffers.options),
            self.trace.shown,
            self.buffers.outputs,
        )


def generate(seed: int, without: Collection[str] = ()) -> Shader:
    random = Choices(seed)
    random.exclude(without)
    return Generator(random).shader()

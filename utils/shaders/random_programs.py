"""Generates aggregate-heavy programs, each as an HLSL shader and as C.

All data is `uint`, and every index is reduced into range, so a program has one
defined result. Only statements have side effects. C gets a matrix as an array of
rows, a by-value array as a copy, and `inout` as a copy in and a copy out.
"""

import random
from dataclasses import dataclass, field
from typing import Callable, NamedTuple, Optional

from random_types import UINT, Layout, Type, numeric

OUTPUT_WORDS = 16


class Text(NamedTuple):
    """The same code in both languages."""

    hlsl: str
    c: str


def both(template: str, *parts: "Text | str | int") -> Text:
    texts = [p if isinstance(p, Text) else Text(str(p), str(p)) for p in parts]
    return Text(
        template.format(*(text.hlsl for text in texts)),
        template.format(*(text.c for text in texts)),
    )


def join(parts: list[Text], separator: str = "\n") -> Text:
    return Text(
        separator.join(part.hlsl for part in parts),
        separator.join(part.c for part in parts),
    )


class Place(NamedTuple):
    text: Text
    type: Type
    # "local" and "static" can be copied whole, and "buffer" too. The front end
    # copies a struct out of a "constant" buffer only with a cast.
    storage: str = "local"
    writable: bool = True


@dataclass
class Function:
    name: str
    result: Type
    parameters: list[tuple[str, Type]] = field(default_factory=list)


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.names = 0
        self.declarations: list[Text] = []
        self.types = [UINT]
        self.places: list[Place] = []
        self.functions: list[Function] = []
        self.leave: Callable[[], Text] = lambda: both("")

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    # Types

    def add_type(self, kind: str) -> None:
        pick, between = self.random.choice, self.random.randint
        small = [type for type in self.types if len(type.lanes) <= 12]
        name = self.name("T")
        if kind == "vector":
            type = numeric("uint", (between(2, 4),))
        elif kind == "matrix":
            rows, columns = between(2, 4), between(2, 3)
            type = numeric("uint", (rows, columns))
            self.declarations.append(
                Text("", f"typedef uint{columns} {type.name}[{rows}];")
            )
        elif kind == "array":
            element = pick(small)
            length = between(1, 20 if element is UINT else 3)
            type = Type(kind, name, (element,) * length)
            self.declarations.append(
                both("typedef {} {}[{}];", element.name, name, length)
            )
        else:
            type = Type(kind, name, tuple(pick(small) for _ in range(between(1, 4))))
            members = "".join(f" {t.name} m{i};" for i, t in enumerate(type.parts))
            self.declarations.append(
                Text(
                    f"struct {name} {{{members} }};",
                    f"typedef struct {{{members} }} {name};",
                )
            )
        self.types.append(type)

    # Expressions

    def index(self, length: int, depth: int) -> Text:
        if depth <= 0 or self.chance(0.4):
            return both("{}", self.random.randrange(length))
        return both("{} % {}u", self.value(depth - 1), length)

    def descend(self, place: Place, wanted: Type, depth: int) -> Place:
        while place.type != wanted:
            type = place.type
            choices = [i for i, p in enumerate(type.parts) if self.contains(p, wanted)]
            member = self.random.choice(choices)
            index = both("{}", member)
            if type.kind != "struct":
                index = self.index(len(type.parts), depth)
            text = both("{}" + type.step("{}"), place.text, index)
            place = place._replace(text=text, type=type.parts[member])
        return place

    def contains(self, type: Type, wanted: Type) -> bool:
        return type == wanted or any(self.contains(p, wanted) for p in set(type.parts))

    def place(self, wanted: Type, depth: int, write: bool = False) -> Optional[Place]:
        roots = [
            place
            for place in self.places
            if (place.writable or not write) and self.contains(place.type, wanted)
        ]
        return self.descend(self.random.choice(roots), wanted, depth) if roots else None

    def value(self, depth: int) -> Text:
        choice = self.random.random()
        if choice < 0.1:
            return both("{}u", self.random.randrange(100))
        if choice < 0.6 or depth <= 0:
            place = self.place(UINT, depth)
            assert place
            return place.text
        left, right = self.value(depth - 1), self.value(depth - 1)
        if choice < 0.7:
            return both("({} ? {} : {})", self.condition(depth - 1), left, right)
        return both("({} {} {})", left, self.random.choice("++-*^|"), right)

    def condition(self, depth: int) -> Text:
        if depth > 0 and self.chance(0.3):
            operator = self.random.choice(["&&", "||"])
            return both(
                "({} {} {})", self.condition(0), operator, self.condition(depth - 1)
            )
        return both("{} % 7u < {}u", self.value(depth), self.random.randint(1, 6))

    def whole(self, type: Type) -> Optional[Text]:
        """An aggregate to copy from. In C it is an lvalue."""
        place = self.place(type, 1)
        if not place or place.storage != "constant" or not type.holds("struct"):
            return place.text if place else None
        if type.kind != "struct" or type.holds("matrix"):
            return None
        return Text(f"({type.name}){place.text.hlsl}", place.text.c)

    # Statements

    def copy(self, target: Text, source: Text) -> Text:
        return Text(f"{target.hlsl} = {source.hlsl};", f"COPY({target.c}, {source.c});")

    def declare(self, type: Type) -> Text:
        name = self.name("v")
        source = self.whole(type) if self.chance(0.5) else None
        arms = [self.place(type, 1) for _ in range(2) if type.kind == "struct"]
        choices = [arm.text for arm in arms if arm and arm.storage == "local"]
        if len(choices) == 2 and self.chance(0.7):
            condition = self.condition(1)
            text = both("{} {} = {} ? {} : {};", type.name, name, condition, *choices)
        elif source:
            text = Text(
                f"{type.name} {name} = {source.hlsl};",
                f"{type.name} {name}; COPY({name}, {source.c});",
            )
        elif self.chance(0.3) and not type.holds("matrix"):
            text = Text(
                f"{type.name} {name} = ({type.name})0;", f"{type.name} {name} = {{0}};"
            )
        else:
            text = self.initialize(type, name, lambda: self.value(0))
        self.places.append(Place(both(name), type))
        return text

    def initialize(self, type: Type, name: str, value: Callable[[], Text]) -> Text:
        count = len(type.lanes)
        given = count if self.chance(0.7) else self.random.randint(1, count)
        values = [value() if i < given else both("0u") for i in range(count)]
        template = "{} {} = {};" if type is UINT else "{} {} = {{{}}};"
        return both(template, type.name, name, join(values, ", "))

    def assign(self) -> Text:
        type = self.random.choice(self.types) if self.chance(0.4) else UINT
        target, source = self.place(type, 2, write=True), self.whole(type)
        if type is not UINT and target and source:
            return self.copy(target.text, source)
        target = self.place(UINT, 2, write=True)
        assert target
        operator = self.random.choice(["=", "+=", "^="])
        return both("{} {} {};", target.text, operator, self.value(2))

    def call(self) -> Text:
        function = self.random.choice(self.functions)
        before, arguments, copies_back = [], [], []
        for mode, type in function.parameters:
            before.append(self.declare(type))
            local = self.places[-1].text
            source = self.whole(type) if mode == "in" and self.chance(0.5) else None
            name = self.name("a")
            before.append(
                Text("", f"{type.name} {name}; COPY({name}, {(source or local).c});")
            )
            arguments.append(Text((source or local).hlsl, f"&{name}"))
            if mode == "inout":
                copies_back.append(Text("", f"COPY({local.c}, {name});"))
        result, name = function.result, self.name("v")
        listed = join(arguments, ", ")
        call = Text(
            f"{result.name} {name} = {function.name}({listed.hlsl});",
            f"{result.name} {name}; {function.name}(&{name}, {listed.c});",
        )
        self.places.append(Place(both(name), result))
        return join([*before, call, *copies_back])

    def observe(self) -> Text:
        word = self.random.randrange(OUTPUT_WORDS)
        return both("Out[{0}] = Out[{0}] * 31u + {1};", word, self.value(2))

    def loop(self, depth: int) -> Text:
        counter = self.name("i")
        bound = both("{}u", self.random.randint(1, 4))
        if self.chance(0.5):
            bound = both("In[{}]", self.random.randint(0, 4))
        self.places.append(Place(both(counter), UINT, writable=False))
        body = self.block(depth - 1, in_loop=True)
        self.places.pop()
        if self.chance(0.7):
            return both(
                "for (uint {0} = 0; {0} < {1}; ++{0}) {2}", counter, bound, body
            )
        return both(
            "{{ uint {0} = 0; do {2} while (++{0} < {1}); }}", counter, bound, body
        )

    def switch(self, depth: int, in_loop: bool) -> Text:
        labels = ["case 0", "case 1", "case 3", "default"]
        self.random.shuffle(labels)
        cases = [
            both(
                "{}: {}{}",
                label,
                self.block(depth - 1, in_loop, 1),
                " break;" * self.chance(0.6),
            )
            for label in labels[: self.random.randint(1, 4)]
        ]
        return both("switch ({} % 5u) {{\n{}\n}}", self.value(1), join(cases))

    def statement(self, depth: int, in_loop: bool) -> Text:
        choice = self.random.random()
        if choice < 0.15:
            return self.declare(self.random.choice(self.types))
        if choice < 0.25 and self.functions:
            return self.call()
        if choice < 0.45:
            return self.assign()
        if choice < 0.65 or depth <= 0:
            return self.observe()
        if choice < 0.73:
            exits = [both("break;"), both("continue;")] if in_loop else []
            exit = self.random.choice([self.leave(), *exits])
            return both("if ({}) {{ {} {} }}", self.condition(1), self.observe(), exit)
        if choice < 0.85:
            arms = [self.block(depth - 1, in_loop) for _ in range(2)]
            return both("if ({}) {} else {}", self.condition(2), *arms)
        return self.loop(depth) if choice < 0.96 else self.switch(depth, in_loop)

    def block(self, depth: int, in_loop: bool = False, length: int = 3) -> Text:
        scope = len(self.places)
        count = self.random.randint(1, length)
        statements = [self.statement(depth, in_loop) for _ in range(count)]
        del self.places[scope:]
        return both("{{\n{}\n}}", join(statements))

    # Declarations

    def add_function(self) -> None:
        results = [type for type in self.types if type.kind != "array"]
        function = Function(self.name("f"), self.random.choice(results))
        scope = len(self.places)
        parameters = []
        for _ in range(self.random.randint(1, 3)):
            mode, type = self.random.choice(["in", "inout"]), self.random.choice(
                self.types
            )
            name = self.name("p")
            function.parameters.append((mode, type))
            parameters.append(
                Text(f"{mode} {type.name} {name}", f"{type.name} *{name}")
            )
            self.places.append(Place(Text(name, f"(*{name})"), type))
        first = self.declare(function.result)
        result = self.places[-1].text

        def leave() -> Text:
            value = self.whole(function.result) or result
            return Text(f"return {value.hlsl};", f"COPY(*result, {value.c}); return;")

        self.leave = leave
        listed = join(parameters, ", ")
        signature = Text(
            f"{function.result.name} {function.name}({listed.hlsl})",
            f"static void {function.name}({function.result.name} *result, {listed.c})",
        )
        body = join([first, self.block(2, length=4), leave()])
        self.declarations.append(both("{} {{\n{}\n}}", signature, body))
        del self.places[scope:]
        self.functions.append(function)

    def add_buffer(self, storage: str, declaration: str, count: int = 0) -> None:
        """Word i of a buffer holds i, which gives C its initializer."""
        layout = Layout(constant=storage == "constant")
        structs = [t for t in self.types if t.kind == "struct" and layout.is_valid(t)]
        while not structs:
            self.add_type("struct")
            structs = [t for t in self.types[-1:] if layout.is_valid(t)]
        type = self.random.choice(structs)
        name = self.name("b")
        whole = Type("array", "", (type,) * count) if count else type
        words = ", ".join(map(str, layout.words(whole)))
        self.declarations.append(
            Text(
                declaration.format(type.name, name),
                f"static {type.name} {name}{f'[{count}]' * bool(count)} = {{{words}}};",
            )
        )
        self.places.append(Place(both(name), whole, storage, "RW" in declaration))

    def add_globals(self) -> list[Text]:
        """Returns the statements that must run first."""
        self.add_buffer("constant", "[[vk::binding(2)]] cbuffer C {{ {} {}[2]; }};", 2)
        self.add_buffer("buffer", "[[vk::binding(3)]] RWStructuredBuffer<{}> {};", 3)
        for qualifier in ["static", "static const"]:
            type, name = self.random.choice(self.types), self.name("g")
            text = self.initialize(
                type, name, lambda: both("{}u", self.random.randrange(99))
            )
            self.declarations.append(both("{} {}", qualifier, text))
            self.places.append(Place(both(name), type, "static", qualifier == "static"))

        type = self.random.choice([t for t in self.types if not t.holds("struct")])
        self.declarations.append(
            Text(
                f"groupshared {type.name} shared_data;",
                f"static {type.name} shared_data;",
            )
        )
        self.places.append(Place(both("shared_data"), type, "static"))
        return [
            both("shared_data{} = In[{}];", leaf, i)
            for i, leaf in enumerate(type.leaves())
        ]

    def program(self) -> Text:
        kinds = ["vector", "matrix", "array", "array", "struct", "struct"]
        for kind in [*self.random.choices(kinds, k=6), "struct"]:
            self.add_type(kind)
        start = self.add_globals()
        for _ in range(self.random.randint(1, 3)):
            self.add_function()
        self.leave = lambda: both("")
        locals = [self.declare(type) for type in self.random.sample(self.types, 3)]
        body = [self.statement(3, in_loop=False) for _ in range(6)]
        end = [self.observe() for _ in range(6)]
        return join(
            [PROLOGUE, *self.declarations, MAIN, *start, *locals, *body, *end, END]
        )


PROLOGUE = Text(
    """[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] StructuredBuffer<uint> In;""",
    f"""int printf(const char *, ...);
typedef unsigned uint, uint2[2], uint3[3], uint4[4];
#define COPY(to, from) __builtin_memmove(&(to), &(from), sizeof(to))
static uint Out[{OUTPUT_WORDS}], In[1024];""",
)
MAIN = Text(
    "[numthreads(1, 1, 1)]\nvoid main() {",
    "int main(void) {\nfor (uint i = 0; i < 1024; ++i) In[i] = i;",
)
END = Text(
    "}\n", f'for (int i = 0; i < {OUTPUT_WORDS}; ++i) printf("%u ", Out[i]);\n}}\n'
)


def generate(seed: int) -> Text:
    return Generator(seed).program()

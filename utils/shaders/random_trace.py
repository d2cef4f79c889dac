"""What a random shader reports, and what it should report.

After a statement, the shader shows the values that changed. Each goes to the next
word of `Out` as a hash, because stores make up most of a driver's compile time.
With -DEACH_LANE every scalar gets a word, to explain a wrong hash.
"""

from functools import reduce
from textwrap import indent
from typing import Callable, NamedTuple, Sequence

from random_types import ELEMENTS, UINT, Type
from random_values import Expr, Undefined, Value, to_word

# The words of each buffer that are given or compared.
BUFFER_WORDS = 512

PROLOGUE = """\
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
static uint Next = 1; // Out[0] is not checked.
#ifdef EACH_LANE
#define MIX(hash, word) (Out[Next++] = word)
#define PUT(hash)
#else
#define MIX(hash, word) hash = hash * 31u + word
#define PUT(hash) Out[Next++] = hash
#endif
#define WORD_bool(x) (x ? 1u : 0u)
#define WORD_int(x) asuint(x)
#define WORD_uint(x) x
#define WORD_float(x) (x == 0 ? 0u : asuint(x))"""


class Statement(NamedTuple):
    text: str
    run: Callable[[], object]


def sequence(statements: Sequence[Statement], braces: bool = False) -> Statement:
    text = "\n".join(statement.text for statement in statements)
    return Statement(
        f"{{\n{indent(text, '  ')}\n}}" if braces else text,
        lambda: [statement.run() for statement in statements],
    )


class Shown(NamedTuple):
    line: str
    expression: Expr
    value: Value

    def words(self) -> list[int]:
        return list(map(to_word, self.value, self.expression.type.lanes))

    def hash(self) -> int:
        return reduce(lambda hash, word: (hash * 31 + word) % 2**32, self.words())


def show_name(type: Type) -> str:
    return "show_" + type.name.replace("[", "_").replace("]", "")


class Trace:
    def __init__(self) -> None:
        self.shown: list[Shown] = []
        self.helpers: dict[str, str] = {}
        # The contents of the resources that are not places.
        self.cells: list[Value] = []

    def snapshot(self, cells: list[Value]) -> Callable[[], None]:
        """Return a function that brings back the trace, the resources and `cells`."""
        count = len(self.shown)
        copies = [(cell, cell[:]) for cell in [*cells, *self.cells]]

        def undo() -> None:
            del self.shown[count:]
            for cell, copy in copies:
                cell[:] = copy

        return undo

    def show(self, statement: Statement, *values: Expr) -> Statement:
        calls = [f"{self.helper(value.type)}({value.text});" for value in values]
        line = " ".join([statement.text, *calls]).strip()

        def run() -> None:
            statement.run()
            self.shown += [Shown(line, value, value.value()) for value in values]
            if sum(len(shown.value) for shown in self.shown) >= BUFFER_WORDS:
                raise Undefined

        return Statement(line, run)

    def show_type(self, value: Expr) -> Statement:
        """Show which overload the type of `value` selects."""
        name = f"element_{'x'.join(map(str, value.type.shape)) or 1}"
        self.helpers[name] = "\n".join(
            f"uint {name}({value.type.of(element).name} x) {{ return {rank}; }}"
            for rank, element in enumerate(ELEMENTS)
        )

        def rank() -> Value:
            value.value()
            return [ELEMENTS.index(value.type.element)]

        chosen = Expr(f"{name}({value.text})", UINT, rank)
        return self.show(Statement("", lambda: None), chosen)

    def helper(self, type: Type) -> str:
        name = show_name(type)
        if name not in self.helpers:
            lanes = zip(type.lanes, type.leaves())
            body = "".join(f" MIX(h, WORD_{e}(x{leaf}));" for e, leaf in lanes)
            signature = f"void {name}({type.declare('x')})"
            self.helpers[name] = f"{signature} {{ uint h = 0;{body} PUT(h); }}"
        return name

    def used_helpers(self, code: str) -> list[str]:
        return [text for name, text in self.helpers.items() if f"{name}(" in code]

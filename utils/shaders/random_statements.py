"""Generates the statements and functions of a random shader, and runs them."""

from contextlib import contextmanager, suppress
from functools import partial
from typing import Callable, Iterator, NamedTuple, Optional, Sequence

from random_expressions import Expressions
from random_trace import Statement, Trace, sequence
from random_types import BOOL, ELEMENTS, INT, UINT, Type, numeric
from random_values import (
    SHIFTS,
    Expr,
    Function,
    Place,
    Undefined,
    Value,
    binary,
    call,
    convert,
    literal,
    variable,
)


class Break(Exception):
    pass


class Continue(Exception):
    pass


class Return(Exception):
    def __init__(self, value: Value) -> None:
        self.value = value


class Context(NamedTuple):
    """What the code at some point may do."""

    result: Optional[Type] = None  # None in the entry point.
    first_local: int = 0  # The places in scope before this one are global.
    touches_globals: bool = True
    in_loop: bool = False


def assign(target: Place, source: Expr, symbol: str = "") -> Expr:
    """`target = source`, or the compound form, which computes in the common type."""
    result = binary(symbol, target.load(), source) if symbol else source
    result = convert(result, target.type)

    def value() -> Value:
        scalars = result.value()
        target.store(target.indices(), scalars)
        return scalars

    return Expr(f"{target.text} {symbol}= {source.text}", target.type, value)


def evaluate(expression: Expr) -> Statement:
    return Statement(f"{expression.text};", expression.value)


def define(place: Place, source: Expr, qualifier: str = "") -> Statement:
    text = f"{qualifier}{place.type.declare(place.text)} = {source.text};"
    return Statement(text, assign(place, source).value)


def jump(text: str, signal: Callable[[], Exception]) -> Statement:
    def run() -> None:
        raise signal()

    return Statement(text, run)


class Statements:
    def __init__(self, expressions: Expressions, trace: Trace) -> None:
        self.random, self.places = expressions.random, expressions.places
        self.expressions, self.trace = expressions, trace
        self.aggregates: list[Type] = []
        # Each changes a resource, and gives the value to show.
        self.writers: list[Callable[[], tuple[Statement, Expr]]] = []
        self.context = Context()

    @contextmanager
    def scope(self, context: Context) -> Iterator[None]:
        outer, count = self.context, len(self.places.scope)
        self.context = context
        yield
        self.context = outer
        del self.places.scope[count:]

    def defined(self, make: Callable[[], Statement]) -> Statement:
        """Make statements until one runs with a defined result, and keep its effect."""
        while True:
            count = len(self.places.scope)
            undo = self.trace.snapshot([place.cell for place in self.places.scope])
            statement = make()
            try:
                with suppress(Return):
                    statement.run()
                return statement
            except Undefined:
                undo()
                del self.places.scope[count:]

    def type(self) -> Type:
        if self.aggregates and self.random.chance(0.25):
            return self.random.choice(self.aggregates)
        return self.random.numeric()

    def roots(self) -> list[Place]:
        first = 0 if self.context.touches_globals else self.context.first_local
        return [place for place in self.places.scope[first:] if place.writable]

    def shown(self, statement: Statement, *values: Expr) -> Statement:
        # What is never shown lets the optimiser work across statements.
        if not self.context.touches_globals or self.random.chance(0.1):
            return statement
        return self.trace.show(statement, *values)

    # Simple statements

    def declaration(self, type: Type, qualifier: str = "") -> Statement:
        has_braces = self.random.chance(0.2 if type.is_numeric else 0.7)
        if has_braces or not self.expressions.is_available(type):
            source = self.expressions.braces(type)
        else:
            source = self.expressions.operand(type, self.random.randint(1, 3))
        place = variable(self.random.name("v"), type, "const" not in qualifier)
        self.places.scope.append(place)
        return define(place, source, qualifier)

    def local(self) -> Optional[Statement]:
        statement = self.declaration(self.type(), "const " * self.random.chance(0.1))
        return self.shown(statement, self.places.scope[-1].load())

    def assignment(self) -> Optional[Statement]:
        whole = self.places.find(lambda type: len(type.lanes) <= 20, self.roots())
        if not whole:
            return None
        statement, _ = self.store(self.places.target(whole))
        return self.shown(statement, whole.load())

    def store(self, target: Place) -> tuple[Statement, Expr]:
        is_number = target.type.is_numeric and target.type.element != "bool"
        if is_number and self.random.has("compound-assignment", 0.6):
            made = self.compound(target)
        else:
            made = assign(target, self.expressions.operand(target.type, 2))
        return evaluate(made), target.load()

    def compound(self, target: Place) -> Expr:
        expressions, type = self.expressions, target.type
        source = type if self.random.chance(0.7) else numeric(type.element)
        if self.random.has("mixed-assignment", 0.5):
            source = source.of(self.random.choice(self.random.elements(source.shape)))
        common = type.of(max(type.element, source.element, key=ELEMENTS.index))
        symbol = expressions.symbol(common)
        if not expressions.has_operators(type):
            symbol = self.random.choice("+-")
        common = type if symbol in SHIFTS else common
        right = expressions.right_operand(symbol, common, source, 2)
        return assign(target, right, symbol)

    def increment(self) -> Optional[Statement]:
        """`++` or `--` for its value, and perhaps behind a short circuit."""
        whole = self.places.find(
            lambda type: type.is_numeric and type.element != "bool", self.roots()
        )
        if not whole or not self.expressions.has_operators(whole.type):
            return None
        target, symbol = self.places.target(whole), self.random.choice("+-")
        change = assign(target, literal(1, target.type.element), symbol)
        made = change._replace(text=f"{symbol * 2}{target.text}")
        if self.random.chance(0.5):
            text = f"{target.text}{symbol * 2}"
            made = Expr(
                text, made.type, lambda: (target.load().value(), change.value())[0]
            )
        if made.type.kind == "scalar" and self.random.has("hlsl-2021", 0.7):
            first, second = self.expressions.condition(0), convert(made, BOOL)
            text = f"{first.text} && {second.text}"
            made = Expr(text, BOOL, lambda: second.value() if first.value()[0] else [0])
        return self.with_result(made, whole.load())

    def with_result(self, made: Expr, *changed: Expr) -> Statement:
        result = variable(self.random.name("v"), made.type)
        self.places.scope.append(result)
        return self.shown(define(result, made), result.load(), *changed)

    def write(self) -> Optional[Statement]:
        if not self.writers or not self.context.touches_globals:
            return None
        return self.shown(*self.random.choice(self.writers)())

    def overload(self) -> Optional[Statement]:
        if not self.context.touches_globals or not self.random.has("overloads"):
            return None
        return self.trace.show_type(self.expressions.any(self.random.numeric(), 1))

    def undefined(self) -> Optional[Statement]:
        """An operation that may give any value, but must affect nothing else."""
        if not self.context.touches_globals or not self.random.has("undefined-values"):
            return None
        a, b = (self.expressions.any(UINT, 0).text for _ in range(2))
        text = self.random.choice(
            [
                f"{a} / ({b} & 1u)",
                f"{a} % ({b} - {b})",
                f"(uint)(-1e20f - (float){a})",
                f"(int)(3e9f + (float){a})",
                f"uint3({a}, 1, 2)[Next + 3u]",
            ]
        )
        return Statement(f"Out[0] += {text};", lambda: None)

    # Calls

    def out_argument(self, type: Type, roots: list[Place]) -> Optional[list[Place]]:
        """A place that holds the argument, and the argument."""
        converted = self.random.has("converted-arguments", 0.4)

        def holds(other: Type) -> bool:
            if not type.is_numeric or not other.is_numeric:
                return other == type
            if other.element != type.element and not converted:
                return False
            if type.kind == "matrix":
                return other.shape == type.shape
            return self.places.most_lanes(other) >= len(type.lanes)

        whole = self.places.find(holds, roots)
        if whole and type.kind in ("scalar", "vector"):
            return [whole, self.places.narrow(whole, len(type.lanes), write=True)]
        return [whole, whole] if whole else None

    def call(self) -> Optional[Statement]:
        functions = [
            function
            for function in self.expressions.functions
            if self.context.touches_globals or function.is_pure or function.this
        ]
        if not functions:
            return None
        function = self.random.choice(functions)
        roots = self.roots()
        if not self.random.has("aliased-arguments"):
            locals = self.places.scope[self.context.first_local:]
            roots = [place for place in locals if place.writable]
        this = [("inout", function.this)] if function.this else []
        before: list[Statement] = []
        arguments: list[Expr | Place] = []
        changed = []
        for mode, parameter in [*this, *function.parameters]:
            if mode == "in":
                if not self.expressions.is_available(parameter.type):
                    before.append(self.declaration(parameter.type))
                arguments.append(self.expressions.argument(parameter.type, 1))
                continue
            if not (found := self.out_argument(parameter.type, roots)):
                before.append(self.declaration(parameter.type))
                found = [self.places.scope[-1]] * 2
            changed.append(found[0].load())
            arguments.append(found[1])
            # The order of the copies back is not specified.
            roots = [root for root in roots if root.cell is not found[0].cell]
        called = self.with_result(call(function, arguments), *changed)
        return sequence([*before, called])

    def function(self, owner: Optional[Type] = None) -> tuple[Function, str]:
        """A function, or a method of `owner`, with its definition."""
        is_pure = not self.random.has("out-parameters", 0.7)
        result = self.random.numeric() if self.random.chance(0.7) else self.type()
        result = self.random.numeric() if result.kind == "array" else result
        modes = ["in"] if is_pure else ["in", "out", "inout", "inout"]
        parameters = [
            (self.random.choice(modes), variable(self.random.name("p"), self.type()))
            for _ in range(self.random.randint(1, 2 if owner else 3))
        ]
        this = variable("this", owner, writable=not is_pure) if owner else None

        # The body is tried on sample arguments, which must leave no trace.
        undo = self.trace.snapshot([place.cell for place in self.places.scope])
        context = Context(result, len(self.places.scope), not is_pure and not owner)
        with self.scope(context):
            for place in [p for mode, p in parameters if mode != "out"]:
                place.cell[:] = map(self.random.number, place.type.lanes)
                self.places.scope.append(place)
            self.places.scope += this.members("m") if this else []
            body = [self.fill(p) for mode, p in parameters if mode == "out"]
            for _ in range(self.random.randint(1, 2)):
                body.append(self.defined(lambda: self.statement(1)))
            block = sequence([*body, self.defined(self.leave)], braces=True)
        undo()

        def run() -> Value:
            try:
                block.run()
            except Return as done:
                return done.value
            raise AssertionError("a function ends with a return")

        name = self.random.name("f")
        listed = ", ".join(f"{mode} {p.type.declare(p.text)}" for mode, p in parameters)
        function = Function(name, result, parameters, run, this, is_pure)
        return function, f"{result.name} {name}({listed}) {block.text}"

    def fill(self, place: Place) -> Statement:
        """Give a place its first value, and bring it into scope."""
        body = []
        if not self.expressions.is_available(place.type):
            body.append(self.defined(lambda: self.declaration(place.type)))
        source = partial(self.expressions.operand, place.type, 1)
        body.append(self.defined(lambda: evaluate(assign(place, source()))))
        self.places.scope.append(place)
        return sequence(body)

    # Control flow

    def leave(self) -> Statement:
        assert self.context.result
        result = self.expressions.operand(self.context.result, 2)
        return jump(f"return {result.text};", lambda: Return(result.value()))

    def block(self, depth: int, last: Sequence[Statement] = ()) -> Statement:
        with self.scope(self.context):
            body = [self.statement(depth) for _ in range(self.random.randint(1, 2))]
        return sequence([*body, *last], braces=True)

    def branch(self, depth: int) -> Statement:
        test = self.expressions.condition(1)
        exits = [self.leave()] if self.context.result else []
        if self.context.in_loop:
            exits += [jump("break;", Break), jump("continue;", Continue)]
        hint = self.random.choice(["", "", "[branch] ", "[flatten] "])
        if exits and self.random.chance(0.7):
            then = sequence([self.random.choice(exits)], braces=True)
            otherwise = Statement("", lambda: None)
        else:
            then, otherwise = self.block(depth), self.block(0)
        text = f"{hint}if ({test.text}) {then.text}"
        text += otherwise.text and f" else {otherwise.text}"
        return Statement(text, lambda: (then if test.value()[0] else otherwise).run())

    def loop(self, depth: int) -> Statement:
        type = self.random.choice([INT, UINT])
        counter = variable(self.random.name("i"), type, writable=False)
        bound = literal(self.random.randint(1, 3), "uint")
        if self.random.chance(0.5):
            bound = self.expressions.index(4)
        with self.scope(self.context._replace(in_loop=True)):
            self.places.scope.append(counter)
            body = self.block(depth)
        test, name = binary("<", counter.load(), bound), counter.text
        start, tests_first = f"{type.name} {name} = 0;", self.random.chance(0.7)
        hint = self.random.choice(["", "", "[loop] "])
        text = f"{hint}for ({start} {test.text}; ++{name}) {body.text}"
        if not tests_first:
            text = f"{start}\ndo {body.text} while (++{name} < {bound.text});"

        def run() -> None:
            counter.cell[0] = 0
            with suppress(Break):
                while test.value()[0] or not (tests_first or counter.cell[0]):
                    with suppress(Continue):
                        body.run()
                    counter.cell[0] += 1

        return Statement(text, run)

    def switch(self, depth: int) -> Statement:
        selector = self.expressions.index(3, 1)
        labels = self.random.sample(["case 0", "case 1", "case 2", "default"], k=3)
        cases = [
            self.block(0, [jump("break;", Break)] * self.random.chance(0.7))
            for _ in labels
        ]

        def run() -> None:
            wanted = [f"case {selector.value()[0]}", "default"]
            starts = [labels.index(label) for label in wanted if label in labels]
            first = starts[0] if starts else len(cases)
            with suppress(Break):
                sequence(cases[first:]).run()

        listed = "".join(f"{a}: {b.text}\n" for a, b in zip(labels, cases))
        return Statement(f"switch ({selector.text}) {{\n{listed}}}", run)

    def statement(self, depth: int) -> Statement:
        if self.context.in_loop and depth == 0 and self.random.chance(0.2):
            with self.scope(self.context):
                return self.branch(0)
        if depth > 0 and self.random.has("control-flow", 0.25):
            kinds = [self.branch, self.branch, self.loop, self.loop, self.switch]
            return self.random.choice(kinds)(depth - 1)
        makers = [
            *[self.assignment] * 6,
            *[self.local, self.call] * 3,
            *[self.write, self.write, self.increment, self.overload, self.undefined],
        ]
        while not (made := self.random.choice(makers)()):
            pass
        return made

"""Random statements for random_classes.py. Every loop runs at most twice."""

import itertools
from dataclasses import replace
from textwrap import indent

from class_expressions import Expressions
from class_model import PROBE, Class, Dice, Scope

# Some statements, and the scope that follows them.
Declared = tuple[str, Scope]


def braces(*lines: str) -> str:
    return "{\n" + indent("\n".join(lines), "  ") + "\n}"


class Statements:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._numbers = itertools.count()

    def body(self, scope: Scope, depth: int) -> str:
        """Return the body of a function or lambda, with its last `return`."""
        if scope.result and self._dice.chance(0.5):
            return self._named_result(scope, scope.result, depth)
        text, scope = self._sequence(scope, depth)
        return braces(text, self._return(scope))

    def handlers(self, scope: Scope, depth: int, last: str = "") -> str:
        """Return the handlers of a try block, which each end with `last`."""
        dice = self._dice
        scope = scope.with_jumps("throw;")
        heads: list[Declared] = []
        for kind in dice.sample([PROBE, *scope.classes], dice.randint(0, 2)):
            name = self._name("e")
            declarator = dice.choice(["", "&", "const &"]) + name
            heads.append((f"{kind.name} {declarator}", scope.with_object(name, kind)))
        if not heads or dice.chance(0.7):
            heads.append((dice.choice(["...", "...", "Fault &"]), scope))
        return "".join(
            f" catch ({head}) {self._block(inner, depth, last)}"
            for head, inner in heads
        )

    def _name(self, stem: str) -> str:
        return f"{stem}{next(self._numbers)}"

    def _in(self, scope: Scope) -> Expressions:
        return Expressions(self._dice, scope)

    def _depth(self) -> int:
        return self._dice.choice([0, 1, 1, 2])

    def _named_result(self, scope: Scope, kind: Class, depth: int) -> str:
        name = self._name("result")
        first = f"{kind.name} {name} = {self._in(scope).prvalue(kind, 1)};"
        # GCC builds a variable in the result only if nothing else is returned.
        scope = replace(scope, may_return=not scope.portable and self._dice.chance(0.5))
        scope = scope.with_object(name, kind).with_jumps(f"return {name};")
        return braces(first, self._sequence(scope, depth)[0], f"return {name};")

    def _return(self, scope: Scope) -> str:
        if scope.result:
            return f"return {self._in(scope).prvalue(scope.result, 1)};"
        return f"return {self._in(scope).integer(self._dice.randint(0, 1))};"

    def _sequence(self, scope: Scope, depth: int) -> Declared:
        declarations = [self._local, self._local, self._extended, self._array]
        declarations += [self._allocated, self._allocated, self._static, self._loud]
        compounds = [self._if, self._loop, self._loop, self._range_for, self._switch]
        compounds += [self._try, self._try, self._try, self._goto, self._lambda]
        lines = []
        for _ in range(self._dice.randint(1, 2) + (depth > 1)):
            if depth > 0 and self._dice.chance(0.55):
                lines.append(self._dice.choice(compounds)(scope, depth - 1))
            elif self._dice.chance(0.6):
                text, scope = self._dice.choice(declarations)(scope)
                lines.append(text)
            else:
                lines.append(f"note({self._in(scope).integer(self._depth() or 1)});")
        if (jump := self._jump(scope)) and self._dice.chance(0.45):
            lines.append(f"if ({self._in(scope).condition(0)}) {jump}")
        return "\n".join(lines), scope

    def _block(self, scope: Scope, depth: int, last: str = "") -> str:
        return braces(self._sequence(scope, depth)[0], *filter(None, [last]))

    def _jump(self, scope: Scope) -> str:
        jumps = [*scope.jumps, *scope.jumps]
        if scope.in_try:
            make = self._in(scope)
            thrown = make.prvalue(make.any_class(), make.part_depth(1))
            jumps += [f"throw {thrown};"] * 2
        if scope.may_return and jumps:
            jumps.append(self._return(scope))
        return self._dice.choice(jumps) if jumps else ""

    def _variable(self, scope: Scope) -> tuple[str, str, Scope]:
        """Return a declaration without its semicolon, the name, and the new scope."""
        make, name = self._in(scope), self._name("v")
        kind = make.any_class()
        text = f"{kind.name} {name} = {make.prvalue(kind, self._depth())}"
        return text, name, scope.with_object(name, kind)

    def _local(self, scope: Scope) -> Declared:
        text, name, after = self._variable(scope)
        kind = after.objects[-1][1]
        if kind.assignable and self._dice.chance(0.3):
            text += f";\n{name} = {self._in(scope).prvalue(kind, 1)}"
        return text + ";", after

    def _extended(self, scope: Scope) -> Declared:
        make, name = self._in(scope), self._name("r")
        kind = make.any_class()
        value = make.prvalue(make.derived_from(kind), self._depth())
        if not scope.portable and self._dice.chance(0.6):
            arms = make.reference(kind, 1), make.reference(kind, 0)
            value = f"{make.condition(1)} ? {arms[0]} : {arms[1]}"
        return f"const {kind.name} &{name} = {value};", scope.with_object(name, kind)

    def _array(self, scope: Scope) -> Declared:
        make, name = self._in(scope), self._name("a")
        kind = make.any_class()
        row = make.elements(kind, 2, 1)
        # After a throw in a later row, GCC destroys a listed row twice.
        rows = "" if scope.portable else f" = {{{row}}}"
        shape, last = self._dice.choice(
            [(f"[3] = {row}", "[2]"), (f"[2][2]{rows}", "[1][0]"), ("[2]", "[1]")]
        )
        return f"{kind.name} {name}{shape};\nnote({name}{last}.get());", scope

    def _allocated(self, scope: Scope) -> Declared:
        make, name, dice = self._in(scope), self._name("o"), self._dice
        kind = dice.choice([kind for kind in scope.classes if kind is not PROBE])
        value = f"{kind.name}({make.prvalue(kind, make.part_depth(1))})"
        form = dice.choice(["single", "pool", "array", "placed"])
        if form == "array":
            given = dice.choice(["", "()", make.elements(kind, 2, 1)])
            least = 2 if given.startswith("{") else dice.randint(0, 2)
            value = f"new {kind.name}[{make.condition(0)} + {least}]{given}"
            return f"ArrayOwner<{kind.name}> {name}{{{value}}};", scope
        if form == "placed":
            room = f"alignas({kind.name}) char {name}room[sizeof({kind.name})];"
            tenant = f"Tenant<{kind.name}> {name}{{::new ({name}room) {value}}};"
            return f"{room}\n{tenant}", scope
        base = dice.choice([part for part in kind.parts() if part.methods] or [kind])
        pool = f"(Pool{{{make.condition(0)}}}) " if form == "pool" else ""
        owner = f"Owner<{base.name}> {name}{{new {pool}{value}}};"
        return f"{owner}\nnote(got({name}.object));", scope

    def _static(self, scope: Scope) -> Declared:
        make, name = self._in(scope), self._name("s")
        kind = make.any_class()
        declarator = self._dice.choice(["", "const &"]) + name
        text = f"static {kind.name} {declarator} = {make.prvalue(kind, 1)};"
        return f"{text}\nkeep(&{name}, sizeof {name});", scope

    def _loud(self, scope: Scope) -> Declared:
        # Stock leaks a result if a local's destructor throws after `return`, and
        # GCC spares the rest of an array after an element's destructor throws.
        if scope.result or scope.portable:
            return self._local(scope)
        name, condition = self._name("l"), self._in(scope).condition(1)
        forms = [f"Loud {name};", f"Loud {name}[2];", "delete new Loud;"]
        forms += ["delete[] new Loud[2];", f"{condition} && Loud().probe;"]
        return self._dice.choice(forms), scope

    def _test(self, scope: Scope) -> Declared:
        """Return the condition of a statement, which may declare a variable."""
        if self._dice.chance(0.5):
            text, _, scope = self._variable(scope)
            return text, scope
        return self._in(scope).condition(self._depth()), scope

    def _if(self, scope: Scope, depth: int) -> str:
        test, scope = self._test(scope)
        text = f"if ({test}) {self._block(scope, depth)}"
        if self._dice.chance(0.4):
            text += f" else {self._block(scope, depth)}"
        return text

    def _loop(self, scope: Scope, depth: int) -> str:
        count, form = self._name("i"), self._dice.choice(["for", "while", "do"])
        inner = scope.with_jumps("break;", "continue;")
        if form == "for":
            test, tested = self._test(inner)
            advance = f"++{count}"
            # GCC destroys a condition's variable before the step.
            if tested is inner or not scope.portable:
                advance += f", note({self._in(tested).integer(1)})"
            guarded = braces(f"if ({count} == 2) break;", self._block(tested, depth))
            return f"for (int {count} = 0; {test}; {advance}) {guarded}"
        test = f"{count}++ < {1 + (form == 'while')} && {self._in(scope).condition(1)}"
        body = self._block(inner, depth)
        if form == "do":
            return f"int {count} = 0;\ndo {body} while ({test});"
        return f"int {count} = 0;\nwhile ({test}) {body}"

    def _range_for(self, scope: Scope, depth: int) -> str:
        make, name = self._in(scope), self._name("x")
        kind = make.any_class()
        values = make.elements(kind, 2, 1)
        declarator = self._dice.choice(["", "const &"]) + name
        inner = scope.with_object(name, kind).with_jumps("break;", "continue;")
        return f"for ({kind.name} {declarator} : {values}) {self._block(inner, depth)}"

    def _switch(self, scope: Scope, depth: int) -> str:
        text, name, scope = self._variable(scope)
        scope = scope.with_jumps("break;")
        labels = ["case 0", "default"]
        cases = [f"{label}: {self._block(scope, depth)}" for label in labels]
        return f"switch ({text}; step({name}.get()) % 2) {braces(*cases)}"

    def _try(self, scope: Scope, depth: int) -> str:
        body = self._block(replace(scope, in_try=True), depth)
        return f"try {body}{self.handlers(scope, max(depth - 1, 0))}"

    def _goto(self, scope: Scope, depth: int) -> str:
        label = self._name("label")
        if self._dice.chance(0.6):
            inner = scope.with_jumps(f"goto {label};")
            return f"{self._block(inner, depth)}\n{label}:;"
        count = self._name("i")
        text = self._sequence(scope, depth)[0]
        again = f"if (!{count}++) goto {label};"
        return braces(f"int {count} = 0;", f"{label}:;", text, again)

    def _lambda(self, scope: Scope, depth: int) -> str:
        dice, make, name = self._dice, self._in(scope), self._name("closure")
        objects = dice.sample(scope.objects, min(len(scope.objects), 2))
        captures = [dice.choice(["", "", "&"]) + captured for captured, _ in objects]
        lines = []
        if dice.chance(0.5):
            kind, made = make.any_class(), self._name("c")
            captures.append(f"{made} = {make.prvalue(kind, make.part_depth(1))}")
            objects.append((made, kind))
        if dice.chance(0.5):
            lines.append(f"{make.any_class().name} {name}array[2];")
            captures.insert(dice.randint(0, len(captures)), f"{name}array")
        result = make.any_class() if dice.chance(0.3) else None
        inner = Scope(
            scope.classes, scope.portable, scope.functions, (), tuple(objects)
        )
        body = self.body(replace(inner, result=result), depth)
        head = f"[{', '.join(captures)}]() -> {result.name if result else 'int'}"
        lines.append(f"auto {name} = {head} {body};")
        callee = dice.choice([name, f"static_cast<decltype({name})>({name})"])
        lines.append(f"note({callee}(){'.get()' if result else ''});")
        return "\n".join(lines)

#!/usr/bin/env python3
"""Writes C++ programs that log the life of every object, whatever throws.

`random_classes.py FIRST COUNT FOLDER` writes the programs of some seeds, each
in its own namespace, as three C++17 files that link into one executable. Both
halves start with the same classes, and each defines some of the functions.
GCC can build the second half and change nothing that is printed.
"""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Optional, Sequence

from class_expressions import Expressions
from class_model import PROBE, Class, Dice, Function, Scope
from class_statements import Statements, braces

FILES = ("first.cpp", "second.cpp", "driver.cpp")
_FIRST, _SECOND, _SHARED = range(3)
# The most probes in an object. The time to run is about the square of all probes.
_MAX_WEIGHT = 6


class Program:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._dice = Dice(seed)
        self._statements = Statements(self._dice)
        self._classes = [PROBE]
        self._functions: list[Function] = []
        self._declarations: list[str] = []
        self._definitions: list[list[str]] = [[], [], []]

    def _scope(self, place: int) -> Scope:
        classes, functions = tuple(self._classes), tuple(self._functions)
        return Scope(classes, place != _FIRST, functions, ints=("n",))

    def _place(self) -> int:
        return self._dice.choice([_FIRST, _FIRST, _SECOND, _SECOND, _SHARED])

    def _define(self, place: int, text: str) -> None:
        self._definitions[place].append("inline " * (place == _SHARED) + text)

    def _method(
        self, kind: Class, place: int, result: str, declarator: str, body: str
    ) -> str:
        """Define a member function outside its class, and return its declaration."""
        self._define(place, f"{result}{kind.name}::{declarator} {body}")
        # Without the word, this is the key function until its definition is seen.
        inline = "inline " * (place == _SHARED and self._dice.chance(0.7))
        return f"{inline}{result}{declarator};"

    def _choose_bases(self, kind: Class) -> None:
        """Add bases, of which none is ambiguous."""
        others = [c for c in self._classes[1:] if not c.elements]
        count = min(len(others), self._dice.choice([0, 1, 1, 2, 2, 3]))
        for base in self._dice.sample(others, count):
            kind.bases.append((base, self._dice.chance(0.5)))
            parts = kind.parts()
            if len(set(parts)) < len(parts) or len(parts) > _MAX_WEIGHT:
                kind.bases.pop()
        bases = [base for base, _ in kind.bases]
        kind.weight += sum(base.weight for base in bases)
        kind.methods = list(dict.fromkeys(m for base in bases for m in base.methods))
        kind.assignable = not kind.virtual_bases() and all(b.assignable for b in bases)

    def _choose_part(self, kind: Class) -> tuple[Class, Optional[int]]:
        """Return the class of a new member, and its length if it is an array."""
        length = self._dice.choice([None, None, 2])
        room = (_MAX_WEIGHT - kind.weight) // (length or 1)
        part = self._dice.choice([c for c in self._classes if c.weight <= max(room, 1)])
        kind.weight += part.weight * (length or 1)
        kind.assignable &= part.assignable
        return part, length

    def _common_members(self, kind: Class, values: list[str]) -> list[str]:
        size, sized = self._dice.choice([("", ""), (", n", ", size_t n")])
        lines = [
            f"int get() const {{ return ({' + '.join(values)}) % 256; }}",
            "explicit operator bool() const { return get() % 4; }",
            "void *operator new(size_t n, Pool p) noexcept { return take(n, p); }",
            "void operator delete(void *p, Pool) { note(-1), give(p); }",
        ]
        for form in ("", "[]"):
            lines.append(f"void *operator new{form}(size_t n) {{ return take(n); }}")
            lines.append(
                f"void operator delete{form}(void *p{sized}) {{ give(p{size}); }}"
            )
        return lines

    def _add_aggregate(self, name: str) -> None:
        kind = Class(name, weight=0)
        lines, values = [], []
        for index in range(self._dice.randint(2, 3)):
            part, length = self._choose_part(kind)
            kind.elements.append((part, length))
            lines.append(f"{part.name} m{index}{f'[{length}]' if length else ''};")
            values.append(f"m{index}{'[1]' if length else ''}.get()")
        lines += self._common_members(kind, values)
        self._declarations.append(f"struct {name} {braces(*lines)};")
        self._classes.append(kind)

    def _constructors(self, kind: Class) -> list[str]:
        dice, name = self._dice, kind.name
        if len(kind.bases) == 1 and dice.chance(0.35):
            base = kind.bases[0][0]
            kind.inherits_constructors, kind.takes_probe = True, base.takes_probe
            return [f"using {base.name}::{base.name};"]
        # During construction, this is the class that virtual calls reach.
        check = "note(me()->get()); " * bool(kind.methods)
        place = self._place()
        make = Expressions(dice, self._scope(place))
        bases = dict.fromkeys([*kind.virtual_bases(), *(b for b, _ in kind.bases)])
        inits = []
        for base in bases:
            # GCC does not evaluate the arguments of a base's constructor that is
            # inherited from a virtual base.
            if place != _FIRST and base.inherits_constructors and base.virtual_bases():
                inits.append(f"{base.name}(n)")
            elif dice.chance(0.7):
                inits.append(f"{base.name}({make.integer(dice.chance(0.25))})")
        inits.append(f"p{name}({make.integer(dice.chance(0.25))})")
        body = f": {', '.join(inits)} {{ {check}step(n); }}"
        if dice.chance(0.2):
            body = f"try {body} catch (const Probe &e) {{ note(e.get()); }}"
        lines = [self._method(kind, place, "", f"{name}(int n)", body)]
        delegates = f": {name}({dice.literal()}) {{ step(0); }}"
        body = delegates if dice.chance(0.5) else "{}"
        lines.append(self._method(kind, self._place(), "", f"{name}()", body))
        if dice.chance(0.4):
            kind.takes_probe = True
            head, body = f"{name}(Probe p, int n)", f": {name}(p.get()) {{ step(n); }}"
            lines.append(self._method(kind, self._place(), "", head, body))
        return lines

    def _virtual_functions(self, kind: Class) -> list[str]:
        """Override what two bases have, so that each final overrider is unique."""
        lines = []
        for method in kind.methods:
            sources = sum(method in base.methods for base, _ in kind.bases)
            if sources != 1 or self._dice.chance(0.4):
                place = self._place()
                scope = replace(self._scope(place), ints=("p.get()", "get()"))
                value = Expressions(self._dice, scope).integer(self._dice.chance(0.3))
                body = f"{{ note({self._dice.literal()}); return {value}; }}"
                head = f"{method}(Probe p) const"
                lines.append(self._method(kind, place, "Probe ", head, body))
        sources = sum(bool(base.methods) for base, _ in kind.bases)
        if sources != 1 or self._dice.chance(0.7):
            result = f"const {kind.name} *"
            body = f"{{ note({self._dice.literal()}); return this; }}"
            lines.append(self._method(kind, self._place(), result, "me() const", body))
        return [f"virtual {line}" for line in lines]

    def _add_class(self, name: str) -> None:
        dice, kind = self._dice, Class(name)
        self._choose_bases(kind)
        if dice.chance(0.4 if kind.methods else 0.65):
            kind.methods.append(f"f{name}")
        lines = [f"Probe p{name} = {dice.literal()};"]
        values = [f"p{name}.get()", *(f"{b.name}::get()" for b, _ in kind.bases)]
        if kind.weight < _MAX_WEIGHT and dice.chance(0.35):
            part, length = self._choose_part(kind)
            lines.append(f"{part.name} m{name}{f'[{length}]' if length else ''};")
            values.append(f"m{name}{'[1]' if length else ''}.get()")
        if dice.chance(0.5):
            # This lands in the tail padding of what comes before, if it may.
            field = f"char c{name} = {dice.literal()};"
            lines.insert(dice.choice([0, len(lines)]), field)
            values.append(f"c{name}")
        lines += self._constructors(kind)
        virtuals = self._virtual_functions(kind) if kind.methods else []
        if kind.methods or dice.chance(0.6):
            body = f"{{ note({'me()->' * bool(kind.methods)}get()); }}"
            destructor = self._method(kind, self._place(), "", f"~{name}()", body)
            virtuals.append("virtual " * bool(kind.methods) + destructor)
        dice.shuffle(virtuals)
        lines += virtuals + self._common_members(kind, values)
        bases = ", ".join("virtual " * v + base.name for base, v in kind.bases)
        head = f"struct {name} : {bases}" if bases else f"struct {name}"
        self._declarations.append(f"{head} {braces(*lines)};")
        self._classes.append(kind)

    def _add_function(self, name: str, place: int) -> None:
        dice = self._dice
        result = dice.choice(self._classes) if dice.chance(0.6) else None
        kind, by_value = dice.choice(self._classes), dice.chance(0.6)
        parameter = f"{kind.name} {'' if by_value else 'const &'}arg"
        head = f"{result.name if result else 'int'} {name}(int n, {parameter}"
        default = Expressions(dice, replace(self._scope(_SHARED), ints=()))
        self._declarations.append(f"{head} = {default.prvalue(kind, 0)});")
        scope = replace(self._scope(place), result=result).with_object("arg", kind)
        if not result and dice.chance(0.4):
            body = self._statements.body(replace(scope, in_try=True), 1)
            body = f"try {body}{self._statements.handlers(scope, 0, 'return n;')}"
        else:
            body = self._statements.body(scope, 1)
        self._define(place, f"{head}) {body}")
        self._functions.append(Function(name, result, kind, by_value))

    def _add_entry(self, place: int) -> None:
        scope = replace(self._scope(place), ints=())
        make = Expressions(self._dice, scope)
        calls = [f"{make.call(function, 0)};" for function in self._functions]
        body = self._statements.body(scope, 2)
        self._define(place, f"int run() {braces(*calls, body)}")

    def write(self) -> tuple[str, str]:
        """Return the text of each half."""
        for index in range(self._dice.randint(3, 5)):
            is_aggregate = index > 0 and self._dice.chance(0.2)
            (self._add_aggregate if is_aggregate else self._add_class)(f"C{index}")
        # The half with the entry point alternates with the seed.
        entry = self._seed % 2
        self._add_function("g0", self._place())
        self._add_function("g1", 1 - entry)
        self._add_entry(entry)
        first, second, inline = self._definitions
        shared = [f"namespace p{self._seed} {{", *self._declarations, *inline]
        return "\n".join([*shared, *first, "}\n"]), "\n".join([*shared, *second, "}\n"])


def write_programs(seeds: Sequence[int], folder: Path) -> None:
    """Write the FILES of an executable that runs the program of each seed."""
    here = Path(__file__).parent
    prelude = (here / "class_prelude.h").read_text()
    programs = [Program(seed).write() for seed in seeds]
    texts = ["".join(halves[half] for halves in programs) for half in (_FIRST, _SECOND)]
    entries = "".join(f"namespace p{seed} {{ int run(); }}\n" for seed in seeds)
    main = braces("verbose = argc > 1;", *(f"run({s}, p{s}::run);" for s in seeds))
    driver = (here / "class_driver.inc").read_text()
    texts.append(f"{driver}{entries}int main(int argc, char **) {main}\n")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in zip(FILES, texts):
        (folder / name).write_text(prelude + text)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    start, count = map(int, sys.argv[1:3])
    write_programs(range(start, start + count), Path(sys.argv[3]))

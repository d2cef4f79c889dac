"""Random expressions for random_classes.py.

No two operands with effects are left unsequenced. `depth` bounds the nesting,
and an int of depth 0 makes no temporary.
"""

from typing import Optional

from class_model import PROBE, Class, Dice, Function, Scope


class Expressions:
    def __init__(self, dice: Dice, scope: Scope) -> None:
        self._dice = dice
        self._scope = scope

    def any_class(self) -> Class:
        return self._dice.choice(self._scope.classes)

    def derived_from(self, base: Class) -> Class:
        return self._dice.choice([c for c in self._scope.classes if base in c.parts()])

    def part_depth(self, depth: int) -> int:
        """Return the depth for what initialises a part of a list, or a `new`.

        After a throw, GCC and Clang undo the parts and the temporaries in
        different orders.
        """
        return 0 if self._scope.portable else depth

    def integer(self, depth: int) -> str:
        if depth <= 0:
            known = [*self._scope.ints, self._dice.literal()]
            known += [f"{name}.get()" for name, _ in self._scope.objects[-2:]]
            value = self._dice.choice(known)
            return f"step({value})" if self._dice.chance(0.4) else value
        forms = [self._read] * 3 + [self._call, self._logical, self._virtual_call] * 2
        forms += [self._choice, self._cast, self._member_pointer, self._list]
        return self._dice.choice(forms)(depth - 1)

    def condition(self, depth: int) -> str:
        if depth > 0 and self._dice.chance(0.3):
            return f"bool({self.prvalue(self.any_class(), depth - 1)})"
        return f"step({self.integer(depth)}) % 2"

    def prvalue(self, kind: Class, depth: int) -> str:
        dice = self._dice
        makers = [f for f in self._scope.functions if f.result is kind]
        if depth > 0 and makers and dice.chance(0.5):
            return self.call(dice.choice(makers), depth - 1)
        if depth > 0 and dice.chance(0.25):
            arms = self.prvalue(kind, depth - 1), self.prvalue(kind, depth - 1)
            return self._conditional(*arms, depth - 1)
        if (original := self._variable(kind)) and dice.chance(0.3):
            return f"static_cast<{kind.name}>({original})"
        if kind.elements:
            return kind.name + self._aggregate(kind, depth)
        if depth > 0 and kind.takes_probe and dice.chance(0.5):
            return f"{kind.name}({self.prvalue(PROBE, depth - 1)}, {dice.literal()})"
        return f"{kind.name}{{{self.integer(depth) if dice.chance(0.85) else ''}}}"

    def reference(self, kind: Class, depth: int) -> str:
        """Return a constant lvalue, which may be a base of a temporary."""
        whole = self._variable(kind)
        if not whole or self._dice.chance(0.4):
            whole = self.prvalue(self.derived_from(kind), depth)
        return f"static_cast<const {kind.name} &>({whole})"

    def elements(self, kind: Class, most: int, depth: int) -> str:
        """Return a list for an array, which may leave out the last elements."""
        count = self._dice.randint(1, most)
        return f"{{{', '.join(self._part(kind, depth) for _ in range(count))}}}"

    def call(self, function: Function, depth: int) -> str:
        if self._dice.chance(0.25):
            return f"{function.name}({self._dice.literal()})"
        make = self.prvalue if function.by_value else self.reference
        argument = make(function.parameter, depth)
        return f"{function.name}({self._dice.literal()}, {argument})"

    def _variable(self, kind: Class) -> Optional[str]:
        names = [name for name, whole in self._scope.objects if kind in whole.parts()]
        return self._dice.choice(names) if names else None

    def _part(self, kind: Class, depth: int) -> str:
        return self.prvalue(kind, self.part_depth(depth))

    def _aggregate(self, kind: Class, depth: int) -> str:
        given = kind.elements[: self._dice.randint(0, len(kind.elements))]
        items = [
            self.elements(part, length, depth - 1)
            if length
            else self._part(part, depth - 1)
            for part, length in given
        ]
        return f"{{{', '.join(items)}}}"

    def _conditional(self, first: str, second: str, depth: int) -> str:
        if self._scope.in_try and self._dice.chance(0.2):
            second = f"throw {self.prvalue(self.any_class(), 0)}"
        return f"({self.condition(depth)} ? {first} : {second})"

    def _polymorphic(self) -> Optional[Class]:
        kinds = [kind for kind in self._scope.classes if kind.methods]
        return self._dice.choice(kinds) if kinds else None

    def _read(self, depth: int) -> str:
        return f"{self.prvalue(self.any_class(), depth)}.get()"

    def _call(self, depth: int) -> str:
        if not self._scope.functions:
            return self._read(depth)
        function = self._dice.choice(self._scope.functions)
        return self.call(function, depth) + (".get()" if function.result else "")

    def _logical(self, depth: int) -> str:
        operator = self._dice.choice(["&&", "||"])
        return f"({self.condition(depth)} {operator} {self.condition(depth + 1)})"

    def _choice(self, depth: int) -> str:
        return self._conditional(self._read(depth), self.integer(depth), depth)

    def _virtual_call(self, depth: int) -> str:
        if not (kind := self._polymorphic()):
            return self._read(depth)
        method = f"{self._dice.choice(kind.methods)}({self.prvalue(PROBE, depth)})"
        calls = [method, method, f"{kind.name}::{method}", "me()->me()[0]"]
        return f"{self.reference(kind, depth)}.{self._dice.choice(calls)}.get()"

    def _cast(self, depth: int) -> str:
        source, target = self._polymorphic(), self._polymorphic()
        if not source or not target:
            return self._read(depth)
        operand = self.reference(source, depth)
        forms = [
            f"got(dynamic_cast<const {target.name} *>(&{operand}))",
            f"(dynamic_cast<const void *>({operand}.me()) != nullptr)",
            # GCC would not evaluate a mere cast of a temporary.
            f"named(typeid(*hidden(&{operand})))",
        ]
        if self._scope.in_try:
            forms.append(f"dynamic_cast<const {target.name} &>({operand}).get()")
        return self._dice.choice(forms)

    def _member_pointer(self, depth: int) -> str:
        kind = self.any_class()
        if kind is PROBE or kind.elements:
            return self._read(depth)
        owner = self._dice.choice(kind.fixed_parts())
        whole = self.reference(kind, depth)
        if self._dice.chance(0.3):
            member = f"&{owner.name}::p{owner.name}"
            return f"({whole}.*hidden<Probe {kind.name}::*>({member})).get()"
        # A function that the owner inherits may belong to a virtual base.
        if (method := f"f{owner.name}") in owner.methods:
            pointer = f"hidden<Probe ({kind.name}::*)(Probe) const>"
            argument = self._dice.literal()
            return f"({whole}.*{pointer}(&{owner.name}::{method}))({argument}).get()"
        pointer = f"hidden<int ({kind.name}::*)() const>"
        return f"({whole}.*{pointer}(&{owner.name}::get))()"

    def _list(self, depth: int) -> str:
        kind = self.any_class()
        return f"total<{kind.name}>({self.elements(kind, 3, depth)})"

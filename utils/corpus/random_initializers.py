#!/usr/bin/env python3
"""Writes C programs that initialise random objects and print their bytes.

The lists have designators, ranges, unions, padding, copied structs and side
effects. `random_initializers.py FIRST COUNT` prints the programs of some seeds
as one file.
"""

import random
import sys
from dataclasses import dataclass, field
from typing import Iterable

_WIDTHS = {"char": 8, "short": 16, "int": 32, "unsigned": 32, "long long": 64}
_SCALARS = [*_WIDTHS, "_Bool", "float", "double", "_Complex float"]

_PRELUDE = r"""int printf(const char *, ...);
static int calls;
static int next(void) { return ++calls; }
static void show(const char *name, const void *object, unsigned long size) {
  printf("%s %d ", name, calls);
  for (const unsigned char *p = object; size--;)
    printf("%02x", *p++);
  printf("\n");
}
__attribute__((noinline)) static void soil_stack(void) {
  volatile char bytes[16384];
  for (int i = 0; i < 16384; i++)
    bytes[i] = 0x5a;
}
"""


@dataclass
class Type:
    # An array has the name of its typedef.
    name: str
    # Each member or element, with the designator that picks it.
    parts: list[tuple[str, "Type"]] = field(default_factory=list)
    is_array: bool = False
    is_union: bool = False
    scalars: int = 1
    has_bit_field: bool = False
    has_union: bool = False


class Program:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._prefix = f"p{seed}_"
        self._lines: list[str] = []
        self._types: list[Type] = []
        # The constant object of each record type, for lists to copy.
        self._originals: dict[str, str] = {}
        self._is_static = False
        # Stock Clang may drop a zero that updates a copy in an automatic object.
        self._avoids_zeros = False

    def _chance(self, share: float) -> bool:
        return self._random.random() < share

    def _pick_type(self) -> Type:
        small = [t for t in self._types if t.scalars <= 24]
        if small and self._chance(0.55):
            return self._random.choice(small)
        return Type(self._random.choice(_SCALARS))

    def _add_array(self, name: str) -> Type:
        element = Type("char") if self._chance(0.2) else self._pick_type()
        count = self._random.randint(1, 4 if element.parts else 12)
        self._lines.append(f"typedef {element.name} {name}[{count}];")
        parts = [(f"[{i}]", element) for i in range(count)]
        array = Type(name, parts, is_array=True, scalars=count * element.scalars)
        array.has_bit_field, array.has_union = element.has_bit_field, element.has_union
        return array

    def _add_record(self, name: str) -> Type:
        record = Type(name, is_union=self._chance(0.25))
        members = []
        for index in range(self._random.randint(1, 5)):
            member, suffix = self._pick_type(), ""
            # In a union, stock Clang leaves the bits around a bit-field unset.
            if member.name in _WIDTHS and not record.is_union and self._chance(0.3):
                if self._chance(0.3):
                    members.append(f"{member.name} : {self._random.randint(0, 7)};")
                suffix = f" : {self._random.randint(1, _WIDTHS[member.name])}"
            elif self._chance(0.05):
                suffix = " __attribute__((aligned(16)))"
            record.has_bit_field |= ":" in suffix or member.has_bit_field
            members.append(f"{member.name} m{index}{suffix};")
            record.parts.append((f".m{index}", member))
        record.scalars = sum(part.scalars for _, part in record.parts)
        record.has_union = record.is_union or any(t.has_union for _, t in record.parts)
        keyword = "union" if record.is_union else "struct"
        if self._chance(0.1):
            keyword += " __attribute__((packed))"
        self._lines.append(f"typedef {keyword} {{ {' '.join(members)} }} {name};")
        original = f"{name}_original"
        self._lines.append(f"static const {name} {original} = {self._fill(record)};")
        self._originals[name] = original
        return record

    def _fill(self, kind: Type) -> str:
        """Return a list that leaves few zeros, so that a lost value shows."""
        if not kind.parts:
            return str(self._random.randint(1, 120))
        parts = kind.parts
        if kind.is_union:
            parts = [self._random.choice(parts)]
        return "{" + ", ".join(f"{d} = {self._fill(t)}" for d, t in parts) + "}"

    def _scalar(self, runs: bool) -> str:
        if runs and self._chance(0.3):
            return "next()"
        if self._avoids_zeros:
            return str(self._random.randint(1, 120))
        return str(self._random.choice([0, self._random.randint(-120, 120)] * 2 + [1]))

    def _value(self, kind: Type, runs: bool) -> str:
        """Return an initialiser, which may have effects if it `runs`."""
        if not kind.parts:
            return self._scalar(runs)
        if kind.is_array and kind.parts[0][1].name == "char" and self._chance(0.5):
            self._avoids_zeros = not self._is_static
            length = self._random.randint(0, len(kind.parts))
            return f'"{"abcdefghijkl"[:length]}"'
        # Stock Clang loses the bit-fields of a copy that a designator updates.
        # What an update leaves of a union depends on whether it is a constant.
        is_barred = kind.has_bit_field or (kind.has_union and not runs)
        if kind.is_array or is_barred or self._chance(0.5):
            return self._fill(kind) if self._avoids_zeros else self._list(kind, runs)
        original = self._originals[kind.name]
        self._avoids_zeros = not self._is_static
        if kind.has_union or (runs and self._chance(0.3)):
            return f"*(next(), &{original})"
        if self._chance(0.4):
            return f"({kind.name}){self._list(kind, runs)}"
        # Stock Clang cannot update a static copy of a named constant.
        return f"({kind.name}){self._fill(kind)}" if self._is_static else original

    def _designate(self, kind: Type, runs: bool) -> list[str]:
        """Return an item with a designator, and maybe some that update its value."""
        path = ""
        while kind.parts and (not path or self._chance(0.5)):
            step, part = self._random.choice(kind.parts)
            if kind.is_array and self._chance(0.3):
                last = self._random.randrange(int(step[1:-1]), len(kind.parts))
                # Stock Clang refuses a range whose value has effects.
                step, runs = f"{step[:-1]} ... {last}]", False
            path, kind = path + step, part
        items = [f"{path} = {self._value(kind, runs)}"]
        while kind.parts and self._chance(0.5):
            items += [path + self._designate(kind, runs)[0]]
        return items

    def _list(self, kind: Type, runs: bool) -> str:
        leading = kind.parts[: 1 if kind.is_union else None]
        count = self._random.randint(0, len(leading)) if self._chance(0.6) else 0
        items = [self._value(part, runs) for _, part in leading[:count]]
        for _ in range(self._random.randint(0, 3)):
            items += self._designate(kind, runs)
            # This goes to whatever follows the designated part.
            if "..." not in items[-1] and self._chance(0.15):
                items.append(self._scalar(runs))
        return "{" + ", ".join(items) + "}"

    def write(self) -> str:
        for index in range(self._random.randint(2, 5)):
            add = self._add_array if self._chance(0.3) else self._add_record
            self._types.append(add(f"{self._prefix}t{index}"))
        self._lines.append(f"__attribute__((noinline)) void {self._prefix}run(void) {{")
        self._lines.append("  calls = 0;")
        for name in ["fixed", "constant", "computed", "literal"]:
            kind = self._random.choice(self._types[-2:])
            self._is_static, self._avoids_zeros = name == "fixed", False
            values = self._list(kind, runs=name in ("computed", "literal"))
            if name == "literal":
                self._lines.append(f"  void *{name} = &({kind.name}){values};")
            else:
                storage = "static " if self._is_static else ""
                self._lines.append(f"  {storage}{kind.name} {name} = {values};")
            address = name if name == "literal" else f"&{name}"
            label = self._prefix + name
            self._lines.append(f'  show("{label}", {address}, sizeof({kind.name}));')
        return "\n".join([*self._lines, "}\n"])


def write_programs(seeds: Iterable[int]) -> str:
    """Return one file that runs the program of each seed."""
    seeds = list(seeds)
    programs = "".join(Program(seed).write() for seed in seeds)
    calls = "".join(f"  soil_stack(), p{seed}_run();\n" for seed in seeds)
    return f"{_PRELUDE}{programs}int main(void) {{\n{calls}}}\n"


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    print(write_programs(range(first, first + count)), end="")

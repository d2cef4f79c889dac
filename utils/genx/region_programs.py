"""Seeded random programs over GenX regions, with the values they must give.

The values come from the index formula alone, applied to lists of bytes. Nothing
here shares code with the passes under test.
"""

import random
from dataclasses import dataclass, replace
from typing import Callable, Optional

# None stands for a byte of undef, which may come out as anything.
Bytes = list[Optional[int]]

SIZES = {"i8": 1, "i16": 2, "i32": 4, "i64": 8, "float": 4, "double": 8, "ptr": 8}
INTEGERS = ["i8", "i16", "i32", "i64"]


@dataclass(frozen=True)
class Type:
    element: str
    count: int
    scalar: bool = False

    def __str__(self) -> str:
        return self.element if self.scalar else f"<{self.count} x {self.element}>"

    @property
    def size(self) -> int:
        return SIZES[self.element]

    @property
    def suffix(self) -> str:
        return self.element if self.scalar else f"v{self.count}{self.element}"


@dataclass
class Value:
    type: Type
    name: str
    data: Bytes

    def __str__(self) -> str:
        return f"{self.type} {self.name}"

    def element(self, index: int) -> Bytes:
        assert 0 <= index < self.type.count
        return self.data[index * self.type.size:(index + 1) * self.type.size]


@dataclass
class Region:
    operands: str  # From the vstride to the parent width.
    offset_type: Type
    indices: list[int]


def constant(type: Type, numbers: list[int]) -> Value:
    """Return the constant whose elements have the bit patterns `numbers`."""
    bits = replace(type, element=f"i{8 * type.size}")
    numbers = [n % 256**type.size for n in numbers]
    elements = ", ".join(f"{bits.element} {n}" for n in numbers)
    text = str(numbers[0]) if type.scalar else f"<{elements}>"
    if bits != type:
        cast = "inttoptr" if type.element == "ptr" else "bitcast"
        text = f"{cast} ({bits} {text} to {type})"
    data: Bytes = [b for n in numbers for b in n.to_bytes(type.size, "little")]
    return Value(type, text, data)


class Program:
    """A function `@p<seed>` that passes its results to `@emit`."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.lines: list[str] = []
        self.parameters: list[str] = []
        self.arguments: list[str] = []
        self.top_level: set[str] = set()
        self.expected: Bytes = []
        self.values = [self.source(self.vector_type())]

        steps: list[Callable[[Value], Value]] = [
            self.read_chain, self.read_chain, self.modify, self.modify,
            self.write_then_read, self.write_twice, self.write_back,
            self.write_into_constant, self.convert,
        ]
        for _ in range(self.random.randint(1, 3)):
            operand = self.random.choice(self.values)
            self.values.append(self.random.choice(steps)(operand))
            if self.chance(0.2):
                label = f"b{len(self.lines)}"
                self.lines += [f"br label %{label}", f"{label}:"]
        for value in self.values[1:]:
            self.emit(value)

    def text(self) -> str:
        head = f"define void @p{self.seed}({', '.join(self.parameters)}) {{"
        return "\n  ".join([head, *self.lines, "ret void"]) + "\n}\n"

    def call(self) -> str:
        return f"call void @p{self.seed}({', '.join(self.arguments)})"

    # Operands

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def vector_type(self) -> Type:
        count = self.random.choice([1, 4, 6, 8, 8, 12, 16, 16, 18, 24])
        return Type(self.random.choice(list(SIZES)), count)

    def part_type(self, element: str, count: int) -> Type:
        return Type(element, count, count == 1 and self.chance(0.5))

    def define(self, type: Type, instruction: str, data: Bytes) -> Value:
        value = Value(type, f"%v{len(self.lines)}", data)
        self.lines.append(f"{value.name} = {instruction}")
        return value

    def parameter(self, type: str, argument: str) -> str:
        name = f"%a{len(self.parameters)}"
        self.parameters.append(f"{type} {name}")
        self.arguments.append(f"{type} {argument}")
        return name

    def hide(self, value: Value) -> Value:
        """Return a constant as something that is known only at run time."""
        if self.chance(0.5):
            return replace(value, name=self.parameter(str(value.type), value.name))
        name = f"@g{self.seed}.{len(self.lines)}"
        self.top_level.add(f"{name} = internal global {value}")
        return self.define(value.type, f"load {value.type}, ptr {name}", value.data)

    def undef(self, type: Type) -> Value:
        name = self.random.choice(["undef", "undef", "poison"])
        return Value(type, name, [None] * (type.size * type.count))

    def source(self, type: Type) -> Value:
        numbers = [self.random.getrandbits(64) for _ in range(type.count)]
        if self.chance(0.03):
            return self.undef(type)
        if self.chance(0.03):
            return constant(type, numbers[:1] * type.count)
        value = constant(type, numbers)
        return value if self.chance(0.06) else self.hide(value)

    def variable_offset(self, type: Type, offsets: list[int]) -> str:
        """Return arithmetic on run-time values that comes to `offsets`."""
        if self.chance(0.6):
            return self.hide(constant(type, offsets)).name
        n = self.random.randint(-3, 8) * self.random.choice([1, 4, 8])
        forms = [("add", n, [o - n for o in offsets]),
                 ("sub", n, [o + n for o in offsets])]
        if all(o % 2 == 0 for o in offsets):
            halves = [o // 2 for o in offsets]
            forms += [("shl", 1, halves), ("mul", 2, halves)]
        opcode, n, rest = self.random.choice(forms)
        left = self.variable_offset(type, rest)
        right = (self.variable_offset(type, [n] * type.count) if self.chance(0.3)
                 else constant(type, [n] * type.count).name)
        return self.define(type, f"{opcode} {type} {left}, {right}", []).name

    def region(self, vector: Type, repeats: float) -> Region:
        """Return a region of `vector`, which names an element twice with at
        most the probability `repeats`."""
        pick = self.random.choice
        may_repeat = self.chance(repeats)
        while True:
            width = pick([1, 1, 2, 2, 3, 4, 4, 6, 8, vector.count])
            rows = pick([1, 1, 2, 2, 3, 4])
            stride = pick([1, 1, 1, 1, 2, 2, 3, 4, 0, pick([1, -1])])
            vstride = pick([0, 1, 2, 3, 4, 6, 8, 8, 12, width, 2 * width])
            first = pick([0, self.random.randrange(vector.count)])
            starts = [first + row * vstride for row in range(rows)]
            mode = pick(["direct"] * 5 + ["indirect"] * 3 + ["multi"])
            if mode == "multi" and self.chance(0.5):
                starts = [self.random.randrange(vector.count) for _ in starts]
            indices = [s + column * stride for s in starts for column in range(width)]
            if (len(indices) <= 24 and all(0 <= i < vector.count for i in indices)
                    and (may_repeat or len(set(indices)) == len(indices))):
                break

        type = Type("i16", rows) if mode == "multi" else Type("i16", 1, True)
        slack = vector.size if self.chance(0.15) else 1
        offsets = [start * vector.size + self.random.randrange(slack)
                   for start in starts[:type.count]]
        if mode == "direct" or (mode == "multi" and self.chance(0.5)):
            offset = constant(type, offsets).name
        else:
            offset = self.variable_offset(type, offsets)
        promises = [str(p) for p in (1, 2, 3, 4, 6, 8)
                    if all(s // p == (s + (width - 1) * stride) // p for s in starts)]
        return Region(f"i32 {vstride}, i32 {width}, i32 {stride}, {type} {offset}, "
                      f"i32 {pick(promises + ['undef'])}", type, indices)

    # Instructions

    def intrinsic(self, stem: str, type: Type, operands: list[str],
                  types: list[str], data: Bytes) -> Value:
        kind = "f" if type.element in ("float", "double") else "i"
        suffix = ".".join(t.strip("<>").replace(" ", "") for t in types)
        name = f"@llvm.genx.{stem}{kind}.{type.suffix}.{suffix}"
        self.top_level.add(f"declare {type} {name}({', '.join(types)})")
        return self.define(type, f"call {type} {name}({', '.join(operands)})", data)

    def read(self, vector: Value, region: Region) -> Value:
        type = self.part_type(vector.type.element, len(region.indices))
        types = [str(vector.type), "i32", "i32", "i32", str(region.offset_type), "i32"]
        data = [byte for index in region.indices for byte in vector.element(index)]
        return self.intrinsic("rdregion", type, [str(vector), region.operands],
                              types, data)

    def write(self, old: Value, new: Value, region: Region) -> Value:
        bits = [True] * new.type.count
        mask_type, mask = "i1", "true"
        if self.chance(0.2):
            bits = [self.chance(0.5) for _ in bits]
            mask_type = f"<{len(bits)} x i1>"
            mask = "<" + ", ".join(f"i1 {int(bit)}" for bit in bits) + ">"
            if self.chance(0.7):
                mask = self.parameter(mask_type, mask)
        elements = [old.element(index) for index in range(old.type.count)]
        for k, index in enumerate(region.indices):
            if bits[k]:
                elements[index] = new.element(k)
        return self.intrinsic(
            "wrregion", old.type,
            [str(old), str(new), region.operands, f"{mask_type} {mask}"],
            [str(old.type), str(new.type), "i32", "i32", "i32",
             str(region.offset_type), "i32", mask_type],
            [byte for element in elements for byte in element])

    def bitcast(self, value: Value, type: Type) -> Value:
        data = value.data
        # Poison spreads over a whole element.
        for start in range(0, len(data), type.size):
            if None in data[start:start + type.size]:
                data = data[:start] + [None] * type.size + data[start + type.size:]
        return self.define(type, f"bitcast {value} to {type}", data)

    def retyped(self, type: Type) -> Type:
        """Return a type that `type` can be bitcast to."""
        total = type.size * type.count
        choices = [e for e, size in SIZES.items()
                   if total % size == 0 and total // size <= 48
                   and (e == "ptr") == (type.element == "ptr")]
        element = self.random.choice(choices)
        return self.part_type(element, total // SIZES[element])

    def convert(self, value: Value) -> Value:
        """Apply a bitcast, an extension, a truncation or an extractelement."""
        old = value.type
        if old.count == 1 and not old.scalar and self.chance(0.5):
            return self.define(replace(old, scalar=True),
                               f"extractelement {value}, i32 0", value.data)
        if old.element not in INTEGERS or self.chance(0.5):
            return self.bitcast(value, self.retyped(old))
        others = [element for element in INTEGERS if element != old.element]
        new = replace(old, element=self.random.choice(others))
        opcode = ("trunc" if new.size < old.size
                  else self.random.choice(["sext", "zext"]))
        data: Bytes = []
        for element in map(value.element, range(old.count)):
            top = element[-1]
            fill = None if top is None else 255 * (opcode == "sext" and top > 127)
            data += (element + [fill] * 8)[:new.size]
        return self.define(new, f"{opcode} {value} to {new}", data)

    def emit(self, value: Value) -> None:
        self.lines.append(f"store {value}, ptr @buffer, align 1")
        self.lines.append(f"call void @emit(i64 {len(value.data)})")
        self.expected += value.data

    # The patterns that the rewrites look for, and near misses of them

    def share(self, value: Value) -> Value:
        """Sometimes give `value` one more use."""
        if self.chance(0.12):
            self.values.append(value)
        return value

    def elements_for(self, vector: Value, region: Region) -> Value:
        type = self.part_type(vector.type.element, len(region.indices))
        if self.chance(0.25):
            return self.bitcast(self.source(self.retyped(type)), type)
        return self.source(type)

    def near(self, vector: Value, region: Region) -> Region:
        """Return `region`, or sometimes another one with as many elements."""
        for _ in range(20 if self.chance(0.15) else 0):
            other = self.region(vector.type, 0.1)
            if len(other.indices) == len(region.indices):
                return other
        return region

    def read_chain(self, value: Value) -> Value:
        for _ in range(self.random.randint(1, 4)):
            value = self.share(self.read(value, self.region(value.type, 0.5)))
            while self.chance(0.3):
                value = self.share(self.convert(value))
        return value

    def modify(self, vector: Value, depth: int = 0) -> Value:
        """Write into `vector`, maybe by changing a part and putting it back."""
        region = self.region(vector.type, 0.1)
        if depth == 3 or self.chance(0.55 if depth else 0.1):
            return self.write(vector, self.elements_for(vector, region), region)
        part = self.share(self.read(vector, region))
        if self.chance(0.25):
            cast = self.bitcast(part, self.retyped(part.type))
            part = self.bitcast(self.modify(cast, depth + 1), part.type)
        else:
            part = self.modify(part, depth + 1)
        old = self.source(vector.type) if self.chance(0.1) else vector
        return self.write(old, self.share(part), self.near(vector, region))

    def write_once(self, vector: Value) -> tuple[Value, Region]:
        region = self.region(vector.type, 0.2)
        written = self.write(vector, self.elements_for(vector, region), region)
        return self.share(written), self.near(vector, region)

    def write_then_read(self, vector: Value) -> Value:
        return self.read(*self.write_once(vector))

    def write_twice(self, vector: Value) -> Value:
        written, region = self.write_once(vector)
        return self.write(written, self.elements_for(vector, region), region)

    def write_back(self, vector: Value) -> Value:
        region = self.region(vector.type, 0.2)
        part = self.share(self.read(vector, region))
        old = self.random.choice(
            [vector, self.undef(vector.type), self.source(vector.type)])
        return self.write(old, part, self.near(vector, region))

    def write_into_constant(self, like: Value) -> Value:
        def base(type: Type) -> Value:
            if self.chance(0.3):
                return self.undef(type)
            return constant(type, [self.random.choice([7, 7, 7, 0])] * type.count)

        region = self.region(like.type, 0.1)
        part, _ = self.write_once(base(Type(like.type.element, len(region.indices))))
        return self.write(base(like.type), part, region)

"""Seeded random LLVM dialect programs that read and write allocas.

The generator tracks every byte of memory, and each program checks its loads
against that. It returns 0 if they all agree.
"""

import random
from dataclasses import dataclass
from typing import Optional

from llvm_types import Type, random_type, scalars

# None stands for a byte that was never written, or that is padding.
Bytes = list[Optional[int]]


@dataclass
class Slot:
    name: str
    type: Type
    data: Bytes


@dataclass
class Place:
    """A pointer into a slot, and the type to access there."""

    pointer: str
    slot: Slot
    offset: int
    type: Type

    @property
    def room(self) -> int:
        return len(self.slot.data) - self.offset

    def get(self, size: int) -> Bytes:
        return self.slot.data[self.offset:self.offset + size]

    def put(self, data: Bytes) -> None:
        assert len(data) <= self.room
        self.slot.data[self.offset:self.offset + len(data)] = data


def to_number(type: Type, data: Bytes) -> Optional[int]:
    """Return the bits of `data`, if a value of `type` is sure to keep them."""
    known = [byte for byte in data if byte is not None]
    if len(known) < len(data):
        return None
    number = int.from_bytes(bytes(known), "little")
    is_normal = number >> 63 & 1 and number >> 64 & 0x7FFF not in (0, 0x7FFF)
    return number if type.name != "f80" or is_normal else None


class Program:
    """A function `@p<seed>`. See random_type for `ordinary`."""

    def __init__(self, seed: int, ordinary: bool) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.ordinary = ordinary
        self.lines: list[str] = []
        self.checks = 0
        self.wrong = self.constant(0, "i1")
        # The share of accesses that ignore the types of the slots.
        self.wildness = self.random.choice([0, 0, 0.1, 0.4])

        one = self.constant(1, "i32")
        self.slots: list[Slot] = []
        for _ in range(self.random.randint(1, 3)):
            type = self.slot_type()
            name = self.define(f"llvm.alloca {one} x {type} : (i32) -> !llvm.ptr")
            self.slots.append(Slot(name, type, [None] * type.alloc_size))

        steps = [self.store, self.store, self.store, self.load, self.memset,
                 self.copy, self.copy, self.branch]
        for slot in self.slots:
            if self.chance(0.6):
                self.fill(slot)
        for _ in range(self.random.randint(2, 10)):
            self.random.choice(steps)()
        for _ in range(8):
            self.load()
        self.lines.append(f"llvm.return {self.wrong} : i1")

    def text(self) -> str:
        head = f"llvm.func @p{self.seed}(%yes: i1) -> i1 {{"
        return "\n  ".join([head, *self.lines]) + "\n}\n"

    # Values

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def define(self, operation: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {operation}")
        return name

    def constant(self, number: int, type: str) -> str:
        return self.define(f"llvm.mlir.constant({number} : {type}) : {type}")

    def cast(self, value: str, source: str, result: str) -> str:
        op = ("ptrtoint" if source == "!llvm.ptr"
              else "inttoptr" if result == "!llvm.ptr" else "bitcast")
        if source == result:
            return value
        return self.define(f"llvm.{op} {value} : {source} to {result}")

    def value(self, type: Type) -> tuple[str, Bytes]:
        """Return a random value of `type`, and what a store of it writes."""
        data: Bytes = [None] * type.store_size
        if not type.elements:
            while (number := to_number(type, data)) is None:
                data = list(self.random.randbytes(type.store_size))
            bits = f"i{8 * type.store_size}"
            return self.cast(self.constant(number, bits), bits, type.name), data
        whole = self.define(f"llvm.mlir.undef : {type}")
        for path, offset, leaf in type.leaves():
            part, data[offset:offset + leaf.store_size] = self.value(leaf)
            whole = self.define(
                f"llvm.insertvalue {part}, {whole}{list(path)} : {type}")
        return whole, data

    # Pointers

    def slot_type(self) -> Type:
        """Return a new type, or one that a copy from another slot can fill."""
        if not self.slots or self.chance(0.35):
            return random_type(self.random, self.ordinary)
        other = self.random.choice(self.slots).type
        return other if self.chance(0.6) else self.random.choice([*other.parts()])[2]

    def gep(self, base: str, type: object, indices: list[int]) -> str:
        return self.define(
            f"llvm.getelementptr {base}{indices} : (!llvm.ptr) -> !llvm.ptr, {type}")

    def element(self, slot: Slot, index: int) -> Place:
        """Point at one of the parts of `slot`, by one route of several."""
        path, offset, type = [*slot.type.parts()][index]
        pointer, outer = slot.name, slot.type
        if offset == 0 and self.chance(0.3 if path else 0.85):
            pass
        elif self.chance(0.3):
            pointer = self.gep(pointer, "i8", [offset])
        elif self.chance(0.3):
            for step in path:
                pointer = self.gep(pointer, outer, [0, step])
                outer = outer.elements[step][1]
        else:
            pointer = self.gep(pointer, outer, [0, *path])
        return Place(pointer, slot, offset, type)

    def place(self, aggregates: float) -> Place:
        """Return a place, which is most often a scalar element."""
        slot = self.random.choice(self.slots)
        parts = [*slot.type.parts()]
        if self.chance(self.wildness):
            start = self.random.choice(parts)[1]
            offset = self.random.choice([start, self.random.randrange(len(slot.data))])
            type = self.random.choice([type for type in scalars(self.ordinary)
                                       if offset + type.store_size <= len(slot.data)])
            pointer = self.gep(slot.name, "i8", [offset]) if offset else slot.name
            return Place(pointer, slot, offset, type)
        if self.chance(aggregates):
            index = self.random.choice([0, self.random.randrange(len(parts))])
        else:
            index = self.random.choice(
                [index for index, part in enumerate(parts) if not part[2].elements])
        return self.element(slot, index)

    # Statements

    def store_at(self, place: Place) -> None:
        value, data = self.value(place.type)
        self.lines.append(f"llvm.store {value}, {place.pointer} "
                          f"{{alignment = 1}} : {place.type}, !llvm.ptr")
        place.put(data)

    def store(self) -> None:
        self.store_at(self.place(aggregates=0.08))

    def fill(self, slot: Slot) -> None:
        if self.chance(0.3):
            self.memset_at(self.element(slot, 0), slot.type.store_size)
            return
        for index, (_, _, type) in enumerate(slot.type.parts()):
            if not type.elements:
                self.store_at(self.element(slot, index))

    def load(self) -> None:
        place = self.place(aggregates=0.04)
        value = self.define(f"llvm.load {place.pointer} {{alignment = 1}} "
                            f": !llvm.ptr -> {place.type}")
        path, offset, leaf = self.random.choice(place.type.leaves())
        want = to_number(leaf, place.get(offset + leaf.store_size)[offset:])
        if want is None:
            return
        if path:
            value = self.define(f"llvm.extractvalue {value}{list(path)} : {place.type}")
        bits = f"i{8 * leaf.store_size}"
        got = self.cast(value, leaf.name, bits)
        differs = self.define(
            f'llvm.icmp "ne" {got}, {self.constant(want, bits)} : {bits}')
        self.wrong = self.define(f"llvm.or {self.wrong}, {differs} : i1")
        self.checks += 1

    def length(self, type: Type, room: int) -> int:
        if self.chance(self.wildness + 0.1):
            return self.random.randint(0, room)
        return min(self.random.choice([type.store_size, type.alloc_size]), room)

    def intrinsic(self, name: str, dest: Place, source: str, size: int) -> None:
        operands = [dest.pointer, source]
        types = ["!llvm.ptr", "i8" if name == "memset" else "!llvm.ptr"]
        properties = "isVolatile = false"
        if name != "memmove" and self.chance(0.2):
            name += ".inline"
            properties += f", len = {size} : i64"
        else:
            operands.append(self.constant(size, "i64"))
            types.append("i64")
        self.lines.append(f'"llvm.intr.{name}"({", ".join(operands)}) '
                          f'<{{{properties}}}> : ({", ".join(types)}) -> ()')

    def memset_at(self, place: Place, size: int) -> None:
        byte = self.random.randrange(256)
        self.intrinsic("memset", place, self.constant(byte, "i8"), size)
        place.put([byte] * size)

    def memset(self) -> None:
        place = self.place(aggregates=0.8)
        self.memset_at(place, self.length(place.type, place.room))

    def copy(self) -> None:
        dest = self.place(aggregates=0.9)
        alike = [(slot, index) for slot in self.slots if slot is not dest.slot
                 for index, part in enumerate(slot.type.parts())
                 if part[2] == dest.type]
        if self.chance(self.wildness):
            source = self.place(aggregates=0.9)
        elif alike:
            source = self.element(*self.random.choice(alike))
        else:
            return
        size = self.length(dest.type, min(dest.room, source.room))
        may_overlap = source.slot is dest.slot or self.chance(0.2)
        self.intrinsic("memmove" if may_overlap else "memcpy", dest, source.pointer,
                       size)
        dest.put(source.get(size))

    def branch(self) -> None:
        """Store in a block that is always entered, as only the caller knows."""
        then, after = f"^then{len(self.lines)}", f"^after{len(self.lines)}"
        self.lines += [f"llvm.cond_br %yes, {then}, {after}", f"{then}:"]
        self.store()
        self.lines += [f"llvm.br {after}", f"{after}:"]

"""Random C types that stress a calling convention, each with its initialisers."""

import random
from dataclasses import dataclass
from typing import Callable, Optional

from abi_targets import Target


@dataclass
class CType:
    name: str
    # Returns an initialiser with random contents.
    value: Callable[[], str]
    # An initialiser with every bit set that `value` gives a meaning to.
    mask: str
    # Roughly, in bytes. It keeps most records small enough for registers.
    size: int
    # The default argument promotions change the type.
    promotes: bool = False
    # The type has a flexible array member, so it can be part of no other.
    flexible: bool = False
    # The width, if a bit-field can have this type.
    bits: int = 0
    is_vector: bool = False


# Name: size, digits of the fraction, suffix of a literal, and largest value.
FLOATS = {
    "float": (4, 6, "f", "__FLT_MAX__"),
    "double": (8, 13, "", "__DBL_MAX__"),
    "long double": (16, 28, "L", "__LDBL_MAX__"),
    "_Float16": (2, 3, "f16", "__FLT16_MAX__"),
    "__float128": (16, 28, "q", f"0x1.{'f' * 28}p16383q"),
    "__bf16": (2, 2, "f", "0x1.fep127f"),
}


def braces(items: list[str]) -> str:
    return "{" + ", ".join(items) + "}"


class TypePool:
    """Makes types, and collects the declarations that they need."""

    def __init__(self, rng: random.Random, target: Target) -> None:
        self.rng = rng
        self.target = target
        self.declarations: list[str] = []
        self.integers = [self._integer("_Bool", 1, 1)]
        widths = {"char": 8, "short": 16, "int": 32, "long long": 64}
        widths["long"] = target.long_bits
        if "__int128" in target.features:
            widths["__int128"] = 128
        for name, bits in widths.items():
            for sign in ("signed", "unsigned"):
                self.integers.append(self._integer(f"{sign} {name}", bits, bits // 8))
        self.floats = [
            self._float(name)
            for name in FLOATS
            if not name.startswith("_") or name in target.features
        ]
        self.records: list[CType] = []

    def _typedef(self, pattern: str) -> str:
        name = f"T{len(self.declarations)}"
        self.declarations.append(f"typedef {pattern.replace('@', name)};")
        return name

    def _integer(self, name: str, bits: int, size: int) -> CType:
        def value() -> str:
            number = self.rng.getrandbits(bits) or 1
            low = f"{number % 2**64:#x}ull"
            return f"(({name}){number >> 64:#x}ull << 64 | {low})" if bits > 64 else low

        is_bit_int = "_BitInt" in name
        return CType(
            name,
            value,
            "-1",
            size,
            promotes=bits < 32 and not is_bit_int,
            bits=0 if is_bit_int else bits,
        )

    def _float(self, name: str) -> CType:
        size, digits, suffix, largest = FLOATS[name]

        def value() -> str:
            fraction = self.rng.getrandbits(4 * digits)
            sign = self.rng.choice(["", "-"])
            return f"{sign}0x1.{fraction:0{digits}x}p{self.rng.randint(-8, 8)}{suffix}"

        return CType(name, value, f"-{largest}", size, promotes=name == "float")

    def _bit_int(self) -> CType:
        bits = self.rng.choice([2, 7, 8, 17, 32, 33, 64, 65, 100, 128])
        sign = self.rng.choice(["signed", "unsigned"])
        # WebAssembly passes a record of one such member without the bytes that
        # extend its sign, which the mask would count.
        if bits > 64 and "wasm" in self.target.triple:
            sign = "unsigned"
        return self._integer(f"{sign} _BitInt({bits})", bits, (bits + 7) // 8)

    def _pointer(self) -> CType:
        # Some point to functions whose own signatures the convention changes.
        pattern = "void *@"
        if self.records and self.rng.random() < 0.5:
            record = self.rng.choice(self.records).name
            pattern = f"{record} (*@)({record}, ...)"
        name = self._typedef(pattern)
        return CType(
            name, lambda: f"({name}){self.rng.getrandbits(31):#x}", f"({name})-1", 8
        )

    def _repeat(self, name: str, element: CType, count: int) -> CType:
        return CType(
            name,
            lambda: braces([element.value() for _ in range(count)]),
            braces([element.mask] * count),
            element.size * count,
        )

    def _complex(self) -> CType:
        choices = [t for t in self.floats if not t.name.startswith("__")]
        element = self.rng.choice(choices * 3 + self.integers[1:9:2])
        return self._repeat(f"_Complex {element.name}", element, 2)

    def _vector(self) -> CType:
        element = self.rng.choice(self.integers[1:9] + self.floats[:2] * 3)
        if self.rng.random() < 0.1:
            name = f"{element.name} @ __attribute__((ext_vector_type(3)))"
            triple = self._repeat(self._typedef(name), element, 3)
            # LLVM would fill the padding lane too, if all the bytes were equal.
            triple.mask = triple.mask.replace("-1}", "-2}")
            triple.is_vector = True
            return triple
        size = max(element.size, self.rng.choice([2, 4, 8, 8, 16, 16, 16, 32, 64]))
        name = f"{element.name} @ __attribute__((vector_size({size})))"
        vector = self._repeat(self._typedef(name), element, size // element.size)
        vector.is_vector = True
        return vector

    def scalar(self) -> CType:
        """Return a type that is not a record or an array."""
        makers: dict[Callable[[], CType], int] = {
            lambda: self.rng.choice(self.integers): 36,
            lambda: self.rng.choice(self.floats[:2]): 26,
            lambda: self.rng.choice(self.floats): 10,
            self._pointer: 6,
            self._bit_int: 0 if "bpf" in self.target.triple else 6,
            self._complex: 8,
            self._vector: 8,
        }
        return self.rng.choices(list(makers), list(makers.values()))[0]()

    def _member_type(self, base: Optional[CType]) -> CType:
        small = [t for t in self.records if t.size <= 24 and not t.flexible]
        if base and self.rng.random() < 0.93:
            element = base
        elif small and self.rng.random() < 0.3:
            element = self.rng.choice(small)
        else:
            element = self.scalar()
        if self.rng.random() >= 0.15:
            return element
        count = self.rng.choice([0, 1, 1, 2, 2, 3, 5 if element.size > 2 else 11])
        # Clang's x86-64 classifier can divide by the size of an array's element.
        if not element.size and self.target.triple.startswith("x86_64"):
            return element
        return self._repeat(self._typedef(f"{element.name} @[{count}]"), element, count)

    def _member(self, name: str, base: Optional[CType]) -> tuple[str, Optional[CType]]:
        """Return a member's declaration, and its type if it has a name."""
        if self.rng.random() < (0.04 if base else 0.17):
            unit = self.rng.choice(self.integers)
            width = self.rng.randint(1, unit.bits)
            if self.rng.random() < 0.25:
                return f"{unit.name} : {self.rng.choice([0, width])};", None
            return f"{unit.name} {name} : {width};", unit
        member = self._member_type(base)
        attribute = ""
        if self.rng.random() < 0.05:
            choice = self.rng.choice(["packed", "aligned(8)", "aligned(16)"])
            attribute = f" __attribute__(({choice}))"
        return f"{member.name} {name}{attribute};", member

    def record(self) -> CType:
        """Return a new struct or union, which later ones may contain."""
        rng = self.rng
        is_union = rng.random() < 0.2
        # Many conventions have a rule for records of one floating-point type.
        base = None
        if rng.random() < 0.25:
            base = rng.choice([*self.floats, *self.floats[:2], self._vector()])
        count = rng.choice([0, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 8])
        members = [self._member(f"m{i}", base) for i in range(count)]
        lines = [line for line, _ in members]
        named = [(f"m{i}", t) for i, (_, t) in enumerate(members) if t]

        flexible = bool(named) and not is_union and rng.random() < 0.05
        if flexible:
            lines.append(f"{self.scalar().name} tail[];")
        attributes = ["packed"] if rng.random() < 0.12 else []
        if rng.random() < 0.12:
            attributes.append(f"aligned({rng.choice([2, 4, 8, 16, 16, 32, 64])})")
        head = "union" if is_union else "struct"
        if attributes:
            head += f" __attribute__(({', '.join(attributes)}))"

        sizes = [t.size for _, t in named]
        # MSVC gives a record with no data four bytes, however it is aligned, and
        # there can then be no array of it.
        if not any(sizes) and self.target.triple.endswith("msvc"):
            head, lines, named = "struct", [], []
        if is_union and named:
            named = [rng.choice(named)]
        record = CType(
            self._typedef(f"{head} {{ {' '.join(lines)} }} @"),
            lambda: braces([f".{name} = {t.value()}" for name, t in named]),
            braces([f".{name} = {t.mask}" for name, t in named]),
            max(sizes, default=0) if is_union else sum(sizes),
            flexible=flexible,
        )
        self.records.append(record)
        return record

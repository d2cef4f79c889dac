#!/usr/bin/env python3
"""Write a C file of random signatures, with a caller and a callee for each.

The file is compiled twice, with -DSELF=a -DPEER=b and the other way round. Each
copy's callers call the other's callees, which leave what they received in
`seen`. With -DHARNESS it is instead the table that harness.c checks by.
"""

import argparse
import random
from dataclasses import dataclass

from abi_targets import TARGETS, Target
from random_types import CType, TypePool

NUM_VALUES = 3

PRELUDE = """\
#define PASTE2(a, b) a##_##b
#define PASTE(a, b) PASTE2(a, b)
#define MINE(name) PASTE(SELF, name)
#define THEIRS(name) PASTE(PEER, name)
#define SEEN(type, index) (*(type *)seen[index])
#define MS __attribute__((ms_abi))
extern _Alignas(64) unsigned char seen[32][4096];
void scribble(void *, unsigned);
"""


@dataclass
class Value:
    """One of the values that the file has of a type."""

    type: CType
    table: int
    index: int

    def __str__(self) -> str:
        return f"MINE(v{self.table})[{self.index}]"


class Signature:
    def __init__(
        self, number: int, rng: random.Random, types: list[CType], target: Target
    ) -> None:
        self.number = number
        self.style = rng.choices(
            ["direct", "pointer", "variadic", "variadic pointer", "unprototyped"],
            # BPF has no variadic functions.
            [56, 12, 0, 0, 4] if "bpf" in target.triple else [56, 12, 24, 4, 4],
        )[0]
        self.ms_abi = "ms_abi" in target.features and rng.random() < 0.1
        count = rng.choice([0, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 8, 10, 13])
        self.num_fixed = count
        if "variadic" in self.style:
            count += 2
            self.num_fixed = rng.randint(1, count - 1)

        def can_be_variadic(ctype: CType) -> bool:
            # Stock's va_arg aligns a vector that no i386 register holds more
            # strictly than its callers do, so it works only by chance.
            is_wide = ctype.is_vector and ctype.size > 16
            # Nor does the back end for Apple's arm64 keep to one form of this.
            if ctype.name == "_Float16" and target.triple.startswith("arm64-apple"):
                return False
            return not ctype.promotes and not (is_wide and "i686" in target.triple)

        def pick(variadic: bool) -> Value:
            while True:
                table = rng.randrange(len(types))
                if not variadic or can_be_variadic(types[table]):
                    return Value(types[table], table, rng.randrange(NUM_VALUES))

        self.args = [
            pick(self.style == "unprototyped" or i >= self.num_fixed)
            for i in range(count)
        ]
        # A run of one type uses up one class of registers.
        if count > 5 and rng.random() < 0.4:
            first = pick(True)
            self.args[: count - 2] = [
                Value(first.type, first.table, i % NUM_VALUES) for i in range(count - 2)
            ]
        self.result = pick(False) if rng.random() < 0.85 else None
        self.scribbled = rng.randrange(2 * self.num_fixed + 1)

    def _declare(self, name: str, prototype: bool = True) -> str:
        fixed = self.args[: self.num_fixed]
        params = [f"{arg.type.name} p{i}" for i, arg in enumerate(fixed)]
        if "variadic" in self.style:
            params.append("...")
        inside = (", ".join(params) or "void") if prototype else ""
        result = self.result.type.name if self.result else "void"
        return f"{'MS ' * self.ms_abi}{result} {name}({inside})"

    def callee(self) -> str:
        lines = [
            f"SEEN({arg.type.name}, {i + 1}) = p{i};"
            for i, arg in enumerate(self.args[: self.num_fixed])
        ]
        if "variadic" in self.style:
            va = "__builtin_ms_va" if self.ms_abi else "__builtin_va"
            lines += [f"{va}_list ap;", f"{va}_start(ap, p{self.num_fixed - 1});"]
            for i, arg in list(enumerate(self.args))[self.num_fixed:]:
                name = arg.type.name
                lines.append(f"SEEN({name}, {i + 1}) = __builtin_va_arg(ap, {name});")
            lines.append(f"{va}_end(ap);")
        # A parameter is the callee's own copy, so the caller must not notice.
        if self.scribbled < self.num_fixed:
            lines.append(f"scribble(&p{self.scribbled}, sizeof p{self.scribbled});")
        if self.result:
            lines.append(f"return {self.result};")
        body = "".join(f"  {line}\n" for line in lines)
        return f"{self._declare(f'MINE(f{self.number})')} {{\n{body}}}\n"

    def caller(self) -> str:
        name = f"THEIRS(f{self.number})"
        text = self._declare(name, self.style != "unprototyped") + ";\n"
        text += f"void MINE(call{self.number})(void) {{\n"
        if "pointer" in self.style:
            text += f"  __typeof__({name}) *volatile pointer = {name};\n"
            name = "pointer"
        store = f"SEEN({self.result.type.name}, 0) = " if self.result else ""
        return f"{text}  {store}{name}({', '.join(map(str, self.args))});\n}}\n"

    def table_row(self) -> str:
        """Return the `struct Signature`, whose first item is the result."""
        items = [
            f"ITEM({item.table}, {item.index})" if item else "{0}"
            for item in [self.result, *self.args]
        ]
        return f"ROW({self.number}, {len(items)}, {', '.join(items)})\n"


def generate(target: Target, seed: int, count: int) -> str:
    rng = random.Random(seed)
    pool = TypePool(rng, target)
    types = [pool.record() for _ in range(count // 2 + 4)]
    types = [t for t in types if t.size <= 256]
    types += [pool.scalar() for _ in range(count // 3 + 2)] + [pool.floats[1]]
    signatures = [Signature(n, rng, types, target) for n in range(count)]

    parts = [f"// Signatures for {target.triple}, from seed {seed}.\n", PRELUDE]
    parts += [line + "\n" for line in pool.declarations]
    for i, ctype in enumerate(types):
        values = ", ".join(ctype.value() for _ in range(NUM_VALUES))
        parts.append(f"{ctype.name} MINE(v{i})[] = {{{values}}};\n")
    parts.append("#ifdef HARNESS\n")
    for i, ctype in enumerate(types):
        parts.append(f"static const {ctype.name} mask{i} = {ctype.mask};\n")
    parts += [signature.table_row() for signature in signatures]
    rows = ", ".join(f"&row{n}" for n in range(count))
    parts.append(f"static const struct Signature *signatures[] = {{{rows}}};\n#else\n")
    parts += [signature.callee() + signature.caller() for signature in signatures]
    return "".join(parts) + "#endif\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100)
    args = parser.parse_args()
    print(generate(TARGETS[args.target], args.seed, args.count), end="")


if __name__ == "__main__":
    main()

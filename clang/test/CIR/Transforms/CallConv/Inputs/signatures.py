"""Compares `target=x86_64` with stock Clang, on random signatures.

Each is written once in C and once in CIR. The two LLVM declarations must be
equal, but for the names of types and for `noundef`.
"""

import argparse
import random
import re
import subprocess
import sys

# A type is its name in C and its name in CIR.
Type = tuple[str, str]

LANES = [
    ("signed char", "!cir.int<s, 8>", 1),
    ("unsigned short", "!cir.int<u, 16>", 2),
    ("int", "!cir.int<s, 32>", 4),
    ("long", "!cir.int<s, 64>", 8),
    ("_Float16", "!cir.f16", 2),
    ("float", "!cir.float", 4),
    ("double", "!cir.double", 8),
]
RARE = [
    ("_Bool", "!cir.bool"),
    ("void *", "!cir.ptr<!cir.void>"),
    ("__int128", "!cir.int<s, 128>"),
    ("__float128", "!cir.f128"),
    ("long double", "!cir.long_double<!cir.f80>"),
    ("_Complex long double", "!cir.complex<!cir.long_double<!cir.f80>>"),
    *((f"_BitInt({n})", f"!cir.int<s, {n}, bitint>") for n in (7, 17, 40, 100, 200)),
]
FLAGS = {"none": [], "avx": ["-mavx"], "avx512": ["-mavx512f"]}


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.c: list[str] = []
        self.cir: list[str] = []

    def name(self, declaration: str, cir: str) -> Type:
        name = f"T{len(self.c)}"
        self.c.append(f"typedef {declaration.replace('@', name)};")
        return name, cir

    def record(self, depth: int) -> Type:
        members = []
        for _ in range(self.random.choice([0, 1, 1, 2, 2, 2, 3, 4])):
            c, cir = self.type(depth + 1)
            if self.random.random() < 0.15:
                n = self.random.randint(1, 3)
                c, cir = self.name(f"{c} @[{n}]", f"!cir.array<{cir} x {n}>")
            members.append((c, cir))
        packed = self.random.random() < 0.1
        fields = "".join(f"{c} m{i}; " for i, (c, _) in enumerate(members))
        body = ", ".join(cir for _, cir in members)
        return self.name(
            f"struct {'__attribute__((packed)) ' * packed}{{ {fields}}} @",
            f"!cir.struct<{'packed ' * packed}{{{body}}}>",
        )

    def type(self, depth: int = 0) -> Type:
        if self.random.random() < (0.6, 0.2, 0)[depth]:
            return self.record(depth)
        c, cir, size = self.random.choice(LANES)
        kind = self.random.random()
        if kind < 0.1:
            return self.random.choice(RARE)
        if kind < 0.2:
            return f"_Complex {c}", f"!cir.complex<{cir}>"
        if kind < 0.3:
            n = self.random.choice([1, 2, 4, 8])
            return self.name(
                f"{c} @ __attribute__((vector_size({n * size})))",
                f"!cir.vector<{n} x {cir}>",
            )
        return c, cir

    def function(self, name: str) -> None:
        result = self.type()
        args = [self.type() for _ in range(self.random.choice([1, 2, 6, 14]))]
        c, cir = (", ".join(names) for names in zip(*args))
        self.c.append(f"{result[0]} {name}({c}); void *use_{name} = {name};")
        self.cir.append(f"cir.func private @{name}({cir}) -> {result[1]}")


def run(text: str, *command: str) -> str:
    return subprocess.check_output(command, input=text, text=True)


def get_declarations(module: str) -> list[str]:
    module = re.sub(r" noundef| #\d+|(?<=byval)\(.*?\)|(?<=sret)\(.*?\)", "", module)
    return re.findall(r"^declare .*", module, re.MULTILINE)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clang")
    parser.add_argument("level", choices=FLAGS)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    writer = Writer(args.seed)
    for i in range(args.count):
        writer.function(f"f{i}")

    flags = ["--target=x86_64-linux-gnu", *FLAGS[args.level]]
    flags += ["-xc", "-S", "-emit-llvm", "-", "-o", "-"]
    stock = run("\n".join(writer.c), args.clang, *flags)
    head = "module attributes {dlti.dl_spec = #dlti.dl_spec<>} {"
    lowered = run(
        "\n".join([head, *writer.cir, "}"]),
        "cir-opt",
        f"-cir-call-conv-lowering=target=x86_64 x86-avx-abi-level={args.level}",
    )
    own = run(lowered, "cir-translate", "--cir-to-llvmir", flags[0])
    equal = 0
    for source, a, b in zip(writer.cir, get_declarations(stock), get_declarations(own)):
        equal += a == b
        if a != b:
            print(f"{source}\n  stock: {a}\n  Strut: {b}")
    print(f"{equal} of {args.count} are equal")
    return equal != args.count


if __name__ == "__main__":
    sys.exit(main())

"""Compares the pass's own classifiers with stock Clang, on random signatures.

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
    *((f"_BitInt({n})", f"!cir.int<s, {n}, bitint>") for n in (7, 17, 40)),
]
X86_ONLY = [
    ("__int128", "!cir.int<s, 128>"),
    ("__float128", "!cir.f128"),
    ("long double", "!cir.long_double<!cir.f80>"),
    ("_Complex long double", "!cir.complex<!cir.long_double<!cir.f80>>"),
    *((f"_BitInt({n})", f"!cir.int<s, {n}, bitint>") for n in (100, 200)),
]
# The triple, Clang's flags and the pass's options.
TARGETS = {
    "x86_64": ("x86_64-linux-gnu", [], "x86_64"),
    "avx": ("x86_64-linux-gnu", ["-mavx"], "x86_64 x86-avx-abi-level=avx"),
    "avx512": ("x86_64-linux-gnu", ["-mavx512f"], "x86_64 x86-avx-abi-level=avx512"),
    "amdgpu": ("amdgcn-amd-amdhsa", ["-nogpulib"], "amdgpu"),
    "spirv": ("spirv64", [], "spirv"),
}


class Writer:
    def __init__(self, seed: int, target: str) -> None:
        self.rare = RARE if target in ("amdgpu", "spirv") else RARE + X86_ONLY
        # AMDGPU passes the padding that Clang adds around a wide or packed member.
        self.may_pad = target != "amdgpu"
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
        packed = self.random.random() < 0.1 and (self.may_pad or not depth)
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
            return self.random.choice(self.rare)
        if kind < 0.2:
            return f"_Complex {c}", f"!cir.complex<{cir}>"
        if kind < 0.3:
            n = self.random.choice([1, 2, 4, 8])
            if depth and not self.may_pad:
                n = min(n, 8 // size)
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
    bodies = dict(re.findall(r"^(%\S+) = type (.*)", module, re.MULTILINE))
    text = "\n".join(re.findall(r"^declare .*", module, re.MULTILINE))
    text = re.sub(r" (noundef|hidden|spir_func|#\d+)", "", text)
    text = re.sub(r"(byval|byref|sret)\(.*?\)", r"\1", text)
    while "%" in text:
        text = re.sub(r"%[\w.]+", lambda name: bodies[name[0]], text)
    # Clang's LLVM types are packed only where they must be, and have no empty members.
    text = text.replace("<{", "{").replace("}>", "}")
    empty = r"({ *}|\[\d+ x { *}\])"
    while (short := re.sub(rf"{empty}, |, {empty}|(?<={{) {empty} ", "", text)) != text:
        text = short
    return text.splitlines()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clang")
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    triple, flags, options = TARGETS[args.target]
    writer = Writer(args.seed, args.target)
    for i in range(args.count):
        writer.function(f"f{i}")

    flags = [f"--target={triple}", *flags]
    flags += ["-xc", "-S", "-emit-llvm", "-", "-o", "-"]
    stock = run("\n".join(writer.c), args.clang, *flags)
    head = "module attributes {dlti.dl_spec = #dlti.dl_spec<>} {"
    lowered = run(
        "\n".join([head, *writer.cir, "}"]),
        "cir-opt",
        f"-cir-call-conv-lowering=target={options}",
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

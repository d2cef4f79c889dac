#!/usr/bin/env python3
"""Measures how compile time and memory grow with generated inputs.

Each kind of input is compiled at a tenth of its size and at its size, by Strut
with -fclangir and by stock Clang. `--print KIND SIZE` writes one input instead.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Callable

ROOT = Path(__file__).resolve().parents[2]


def repeat(size: int, line: Callable[[int], str]) -> str:
    return "".join(line(i) for i in range(size))


def function(body: str) -> str:
    return f"int g(int);\nint f(int x) {{\n{body}\nreturn x;\n}}\n"


_OBJECT = "struct T { T(int); ~T(); int get() const; };\n"

KINDS: dict[str, tuple[int, Callable[[int], str]]] = {
    "initializer": (
        2_500_000,
        lambda n: f"int table[] = {{{repeat(n, lambda i: f'{i % 997},')}}};\n",
    ),
    "sparse-array": (1 << 30, lambda n: f"char mostly_zero[{n}] = {{1, [7] = 2}};\n"),
    "member-addresses": (
        40_000,
        lambda n: f"struct {{{repeat(n, lambda i: f'int m{i};')}}} s;\n"
        f"int *all[] = {{{repeat(n, lambda i: f'&s.m{i},')}}};\n",
    ),
    "cases": (
        50_000,
        lambda n: function(
            f"switch (x) {{{repeat(n, lambda i: f'case {i}: x = g({i}); break;')}}}"
        ),
    ),
    "labels": (
        10_000,
        lambda n: function(
            repeat(n, lambda i: f"l{i}: if (g(x)) goto l{i * 7 % n};\n")
        ),
    ),
    "else-if": (
        5_000,
        lambda n: function(
            repeat(n, lambda i: f"if (x == {i}) x = g({i}); else\n") + ";"
        ),
    ),
    "nested-defers": (
        100,
        lambda n: function(
            "for (;;) { _Defer {" * n
            + "g(0);"
            + "} if (g(1)) break; if (g(2)) continue; }" * n
        ),
    ),
    "sum": (20_000, lambda n: function("x = x" + " + x" * n + ";")),
    "negations": (5_000, lambda n: function("x = " + "- " * n + "x;")),
    "conjunction": (5_000, lambda n: function("x = x" + " && g(x)" * n + ";")),
    "c++-classes": (
        5_000,
        lambda n: "struct B { virtual ~B(); virtual int f(); };\n"
        + repeat(
            n,
            lambda i: f"struct C{i} : B {{ int f() {{ return {i}; }} }};\n"
            f"B *make{i}() {{ return new C{i}; }}\n",
        ),
    ),
    "c++-temporaries": (
        5_000,
        lambda n: _OBJECT
        + function(f"int a[] = {{{repeat(n, lambda i: f'T({i}).get(),')}}};"),
    ),
    "c++-handlers": (
        1_000,
        lambda n: function("try { g(0);" * n + "} catch (int e) { g(e); }" * n),
    ),
    "c++-scopes": (
        1_000,
        lambda n: _OBJECT + function("{ T t(x); if (g(x)) return 1;" * n + "}" * n),
    ),
}


def measure(command: list[str]) -> tuple[float, float] | None:
    """Returns the CPU seconds and peak megabytes of a command that succeeds."""
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        return None
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def describe(compiler: list[str], sources: list[Path]) -> str:
    flag = "-fdefer-ts" if sources[0].suffix == ".c" else "-fbracket-depth=20000"
    small, large = (
        measure([*compiler, "-w", flag, "-c", str(source), "-o", f"{source}.o"])
        for source in sources
    )
    if not small or not large:
        return "fails"
    return (
        f"{large[0]:.2f} s ({large[0] / small[0]:.1f}x), "
        f"{large[1]:.0f} MB ({large[1] / small[1]:.1f}x)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default=str(ROOT / "build/bin/clang"))
    parser.add_argument("--filter", default="", help="only kinds with this text")
    parser.add_argument("--print", nargs=2, metavar=("KIND", "SIZE"))
    args = parser.parse_args()
    if args.print:
        print(KINDS[args.print[0]][1](int(args.print[1])))
        return

    print("| Input | Size | Strut (growth for 10x) | Stock |\n|---|---|---|---|")
    for name, (size, _) in KINDS.items():
        if args.filter not in name:
            continue
        with tempfile.TemporaryDirectory() as directory:
            suffix = "cpp" if name.startswith("c++") else "c"
            sources = [Path(directory, f"{n}.{suffix}") for n in (size // 10, size)]
            for source in sources:
                # A child's peak memory starts at this process's, so keep it low.
                with source.open("w") as text:
                    command = [sys.executable, __file__, "--print", name, source.stem]
                    subprocess.run(command, stdout=text, check=True)
            ours = describe([args.compiler, "-fclangir"], sources)
            stock = describe(["clang-22"], sources)
        print(f"| {name} | {size:,} | {ours} | {stock} |", flush=True)


if __name__ == "__main__":
    main()

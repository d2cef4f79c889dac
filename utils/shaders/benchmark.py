#!/usr/bin/env python3
"""Time the compilation of shaders, as a ratio to `glslangValidator -D`.

The compilers take turns on each shader, and each keeps its least processor time,
which a busy machine disturbs less than wall time. A shader that either rejects is
left out, and counted. The default shaders are the run tests and ten random ones.
The stage of any other is guessed from its name or its contents.
"""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from random_programs import generate
from shader_files import ROOT, ShaderFile, find_shaders
from shader_tools import Command, Tools, glslang_command

TESTS = ROOT / "clang/test/Shaders/Run"
PEER = "glslang"
LEVELS = ["-Od", "-O3"]
ROW = "{:48} {:10.1f} {:6.2f} {:6.2f}"


class Rejected(Exception):
    """The argument names the compiler."""


def seconds(compiler: str, command: Command) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    if subprocess.run(command, capture_output=True).returncode != 0:
        raise Rejected(PEER if compiler == PEER else "Strut")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(tools: Tools, shader: ShaderFile, output: Path, runs: int) -> list[float]:
    """The peer's milliseconds, and the ratio at each level."""
    commands = {PEER: glslang_command(shader.path, output, shader.stage, shader.entry)}
    for level in LEVELS:
        flags = [*shader.flags(), level]
        commands[level] = tools.compile_command(shader.path, output, *flags)
    rounds = [[seconds(*each) for each in commands.items()] for _ in range(runs)]
    peer, *ours = (min(times) for times in zip(*rounds))
    return [peer * 1000, *(time / peer for time in ours)]


def default_shaders(scratch: Path) -> list[Path]:
    for seed in range(10):
        (scratch / f"random-{seed}.hlsl").write_text(generate(seed).hlsl)
    return [TESTS, scratch]


def summarize(rows: dict[str, list[float]]) -> None:
    columns = list(zip(*rows.values()))
    print(ROW.format("geometric mean", *map(statistics.geometric_mean, columns)))
    print(ROW.format("largest", *map(max, columns)))
    for column, level in enumerate(LEVELS, 1):
        print(f"worst at {level}:", max(rows, key=lambda name: rows[name][column]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--build", type=Path, default=Path("build"))
    add("--runs", type=int, default=10)
    add("--summary", action="store_true", help="print no row for each shader")
    add("shaders", type=Path, nargs="*", help="files, folders, or lists in a .txt")
    args = parser.parse_args()

    rows: dict[str, list[float]] = {}
    rejected: Counter[str] = Counter()
    print(f"{'shader':48} {'glslang ms':>10} {'-Od':>6} {'-O3':>6}")
    with tempfile.TemporaryDirectory() as scratch:
        tools, output = Tools(args.build), Path(scratch, "o")
        for shader in find_shaders(args.shaders or default_shaders(Path(scratch))):
            try:
                row = measure(tools, shader, output, args.runs)
            except Rejected as rejection:
                rejected[str(rejection)] += 1
                continue
            rows[f"{shader.path} ({shader.entry})"] = row
            if not args.summary:
                name = f"{shader.path.parent.name}/{shader.path.name}"
                print(ROW.format(name[-48:], *row), flush=True)
    if rows:
        summarize(rows)
    print(
        f"{len(rows)} shaders timed; glslang rejects {rejected[PEER]},"
        f" and Strut {rejected['Strut']} of the rest"
    )
    sys.exit(not rows)


if __name__ == "__main__":
    main()

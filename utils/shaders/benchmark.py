#!/usr/bin/env python3
"""Time the compilation of shaders, as a ratio to `glslangValidator -D`.

The compilers take turns on each shader, and each keeps its least processor time,
which a busy machine disturbs less than wall time. A shader that glslang rejects
is left out. The default shaders are the run tests and ten random ones.
"""

import argparse
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

from random_programs import generate
from shader_tools import Command, Tools

TESTS = Path(__file__).resolve().parents[2] / "clang/test/Shaders/Run"
PEER = "glslang"
ROW = "{:36} {:10.1f} {:6.2f} {:6.2f}"


def seconds(command: Command) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(tools: Tools, source: Path, output: Path, runs: int) -> dict[str, float]:
    peer = ["glslangValidator", "-D", "-V", "-S", "comp", "-e", "main"]
    commands: dict[str, Command] = {PEER: [*peer, source, "-o", output]}
    if subprocess.run(commands[PEER], capture_output=True).returncode != 0:
        return {}
    for level in ["-Od", "-O3"]:
        commands[level] = tools.compile_command(source, output, level)
    rounds = [{k: seconds(c) for k, c in commands.items()} for _ in range(runs)]
    return {name: min(times[name] for times in rounds) for name in commands}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("shaders", type=Path, nargs="*", help="compute shaders")
    args = parser.parse_args()

    rows = []
    print(f"{'shader':36} {'glslang ms':>10} {'-Od':>6} {'-O3':>6}")
    with tempfile.TemporaryDirectory() as scratch:
        shaders = args.shaders or sorted(TESTS.glob("*.hlsl"))
        for seed in range(0 if args.shaders else 10):
            shaders.append(Path(scratch, f"random-{seed}.hlsl"))
            shaders[-1].write_text(generate(seed).hlsl)
        for shader in shaders:
            times = measure(Tools(args.build), shader, Path(scratch, "o"), args.runs)
            if times:
                peer = times.pop(PEER)
                rows.append([peer * 1000, *(t / peer for t in times.values())])
                print(ROW.format(shader.stem, *rows[-1]))
    print(ROW.format("geometric mean", *map(statistics.geometric_mean, zip(*rows))))
    print(ROW.format("largest", *map(max, zip(*rows))))


if __name__ == "__main__":
    main()

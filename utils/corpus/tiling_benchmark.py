#!/usr/bin/env python3
"""Times examples/multiply.c through core MLIR, beside stock Clang's build of it.

The runs are interleaved, and each figure is the least CPU time.
"""

import argparse
import resource
import subprocess
import tempfile
from pathlib import Path
from typing import Optional

from corpus_inputs import ROOT, STOCK, STRUT

_KERNEL, _MAIN = ROOT / "examples/multiply.c", ROOT / "examples/multiply-main.c"
# The stock passes of each build. The first does not go through MLIR.
_BUILDS: dict[str, Optional[list[str]]] = {
    "stock": None,
    "round trip": [],
    "tiled": ["--affine-loop-tile=tile-size=16"],
}


def _build(passes: Optional[list[str]], program: Path) -> None:
    if passes is None:
        subprocess.check_call([STOCK, "-O2", _KERNEL, _MAIN, "-o", program])
        return
    raised, changed = program.with_suffix(".mlir"), program.with_suffix(".opt.mlir")
    strut = [str(STRUT), "-fclangir", "-O2"]
    subprocess.check_call([*strut, "-emit-mlir=core", _KERNEL, "-o", raised])
    subprocess.check_call(["mlir-opt-22", *passes, raised, "-o", changed])
    subprocess.check_call([*strut, changed, _MAIN, "-o", program])


def _time(program: Path, size: int) -> tuple[float, bytes]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    output = subprocess.check_output([program, str(size)])
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before, output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[1000, 1024])
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name, passes in _BUILDS.items():
            _build(passes, Path(scratch, name))
        for size in options.sizes:
            runs = [
                (name, *_time(Path(scratch, name), size))
                for _ in range(options.runs)
                for name in _BUILDS
            ]
            if len({output for _, _, output in runs}) != 1:
                raise SystemExit(f"the builds disagree on size {size}")
            best = {name: min(t for n, t, _ in runs if n == name) for name in _BUILDS}
            ratios = (f"{name} {t / best['stock']:.2f}" for name, t in best.items())
            print(f"{size}: {', '.join(ratios)} of {best['stock']:.2f} s")


if __name__ == "__main__":
    main()

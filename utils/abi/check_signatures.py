#!/usr/bin/env python3
"""Check random signatures between Strut and stock Clang.

Each compiler calls the other, at each optimisation level, and cir-abi-diff
compares their LLVM signatures. A call that also fails with stock Clang on both
sides is counted apart: there is no right way to talk to a compiler that
disagrees with itself.
"""

import argparse
import resource
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from abi_targets import ROOT, TARGETS, ToolError, run
from random_signatures import generate

FLAGS = ["-w", "-std=gnu17"]
CALLERS = {"a": "Strut calling stock", "b": "stock calling Strut"}

# (signature, side that calls): what went wrong.
Faults = dict[tuple[int, str], str]


def _describe(verdict: int) -> str:
    if verdict < 2:
        return "damages the result" * verdict
    return f"damages p{verdict - 2}"


class Batch:
    """One generated file, and the programs that are built from it."""

    def __init__(
        self, options: argparse.Namespace, name: str, seed: int, count: int
    ) -> None:
        target = TARGETS[name]
        folder = options.work / f"{name}-{seed}"
        self.count = count
        self.options = options
        self.target = target
        self.folder: Path = folder
        self.source = folder / "signatures.c"
        self.flags = [*target.run_flags, *FLAGS]
        self.stock = [str(options.stock)]
        self.ours = [str(options.bin / "clang"), *shlex.split(options.flags)]
        folder.mkdir(parents=True, exist_ok=True)
        self.source.write_text(generate(target, seed, count))

    def compare_signatures(self) -> None:
        tool = self.options.bin / "cir-abi-diff"
        flags = [*self.target.compile_flags, *FLAGS, "-DSELF=a", "-DPEER=b"]
        run([tool, "--all-attributes", self.source, *flags])
        if self.options.promises:
            run([tool, "--promises", "-O2", self.source, *flags])

    def build_harness(self) -> None:
        harness = ROOT / "utils/abi/harness.c"
        flags = ["-iquote", str(self.folder), f'-DSIGNATURES="{self.source.name}"']
        output = self.folder / "h.o"
        run([*self.stock, *self.flags, *flags, "-c", harness, "-o", output])
        if self.target.is_bare:
            bare = ["-O1", "-ffreestanding", "-fomit-frame-pointer", "-c"]
            source = ROOT / "utils/abi/bare.c"
            run([*self.stock, *self.flags, *bare, source, "-o", self.folder / "bare.o"])

    def _compile(self, compiler: list[str], side: str, level: str) -> Path:
        output = self.folder / f"{side}.o"
        names = [f"-DSELF={side}", f"-DPEER={'b' if side == 'a' else 'a'}"]
        run([*compiler, *self.flags, level, *names, "-c", self.source, "-o", output])
        return output

    def _link_and_run(self, objects: list[Path]) -> Faults:
        program = self.folder / "program"
        inputs = [self.folder / "h.o", *objects]
        if self.target.is_bare:
            inputs.append(self.folder / "bare.o")
            run(["ld.lld-22", "-e_start", *inputs, "-o", program])
        else:
            run([*self.stock, *self.target.link_flags, *inputs, "-o", program])
        return {
            (step // 2, "ab"[step % 2]): what
            for step, what in enumerate(self._run_steps(program))
            if what
        }

    def _run_steps(self, program: Path) -> list[str]:
        """Return what goes wrong in each step of harness.c, if anything."""
        command = [*(self.target.runner or ()), str(program)]
        # With no step left to run, nothing but the harness itself can fail.
        run(command, str(2 * self.count).encode())
        steps: list[str] = []
        while len(steps) < 2 * self.count:
            first = str(len(steps)).encode()
            done = subprocess.run(command, input=first, capture_output=True)
            steps += map(_describe, done.stdout)
            if done.returncode:
                steps.append("crashes")
            elif len(steps) != 2 * self.count:
                raise ToolError(f"{program} did not finish")
        return steps

    def run_calls(self, level: str) -> tuple[Faults, set[int]]:
        """Return Strut's faults, and the signatures that stock alone gets wrong."""
        peer = self._compile(self.stock, "b", level)
        faults = self._link_and_run([self._compile(self.ours, "a", level), peer])
        if not faults:
            return {}, set()
        # A linker script lets stock's object stand for both sides.
        aliases = self.folder / "aliases.ld"
        names = [f"{kind}{n}" for kind in ("f", "call") for n in range(self.count)]
        aliases.write_text("".join(f"a_{name} = b_{name};\n" for name in names))
        # WebAssembly's linker reads no scripts.
        if self.target.triple.startswith("wasm"):
            aliases = self._compile(self.stock, "a", level)
        baseline = self._link_and_run([peer, aliases])
        broken = {number for number, _ in baseline}
        excused = {number for number, _ in faults} & broken
        return {k: v for k, v in faults.items() if k[0] not in broken}, excused


def check_batch(batch: Batch) -> tuple[set[int], set[int]]:
    """Return the signatures that fail, and those that fail in stock too."""
    failed: set[int] = set()
    excused: set[int] = set()
    if not batch.options.no_diff:
        batch.compare_signatures()
    if batch.target.runner is None or batch.options.no_run:
        return failed, excused
    batch.build_harness()
    for level in batch.options.levels.split(","):
        faults, in_stock = batch.run_calls(f"-O{level}")
        excused |= in_stock
        for (number, side), what in faults.items():
            failed.add(number)
            print(f"{batch.source}: f{number} at -O{level}, {CALLERS[side]}, {what}")
    return failed, excused - failed


def check_target(options: argparse.Namespace, name: str) -> bool:
    target = TARGETS[name]
    totals: Counter[str] = Counter()
    for index, start in enumerate(range(0, options.count, options.batch)):
        seed = options.seed + index
        count = min(options.batch, options.count - start)
        batch = Batch(options, name, seed, count)
        try:
            failed, excused = check_batch(batch)
        except ToolError as error:
            print(error)
            totals["unchecked"] += count
            continue
        totals["failed"] += len(failed)
        totals["excused"] += len(excused)
        totals["passed"] += count - len(failed) - len(excused)
        if not failed and not options.keep:
            shutil.rmtree(batch.folder)

    ran = target.runner is not None and not options.no_run
    summary = f"{name}: {totals['passed']} passed, {totals['failed']} failed"
    if totals["unchecked"]:
        summary += f", {totals['unchecked']} in files that a tool rejected"
    if totals["excused"]:
        summary += f", {totals['excused']} fail between stock and stock too"
    print(summary + ("" if ran else " (compared, not run)"), flush=True)
    return not totals["failed"] and not totals["unchecked"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("targets", nargs="*", metavar="target", help=f"of {', '.join(TARGETS)}")
    add("--count", type=int, default=10000, help="signatures for each target")
    add("--batch", type=int, default=500, help="signatures in each file")
    add("--seed", type=int, default=1, help="of the first file; the next has one more")
    add("--levels", default="0,2", help="optimisation levels")
    add("--flags", default="-fclangir", help="for Strut's side of the calls")
    add("--bin", type=Path, default=ROOT / "build/bin", help="Strut's programs")
    add("--stock", default="clang-22", help="the compiler on the other side")
    add("--work", type=Path, default=ROOT / "build/abi", help="where files go")
    add("--keep", action="store_true", help="keep the files that pass too")
    add("--promises", action="store_true", help="run cir-abi-diff --promises too")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--no-diff", action="store_true", help="skip cir-abi-diff")
    only.add_argument("--no-run", action="store_true", help="only run cir-abi-diff")
    options = parser.parse_args()
    if min(options.count, options.batch) < 1:
        parser.error("--count and --batch must be positive")
    names = options.targets or [
        name
        for name, target in TARGETS.items()
        if target.runner is not None or not options.no_diff
    ]
    for name in names:
        if name not in TARGETS:
            parser.error(f"unknown target '{name}'")
        if options.no_diff and TARGETS[name].runner is None:
            parser.error(f"{name} cannot run here, so --no-diff leaves no check")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    return 0 if all([check_target(options, name) for name in names]) else 1


if __name__ == "__main__":
    sys.exit(main())

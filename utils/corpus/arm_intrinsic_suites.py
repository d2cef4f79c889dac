"""Compares Strut with stock Clang on each intrinsic of Arm's headers.

One that qemu can run must give stock's results on random and edge values. Any other
must compile to stock's instructions, which only optimised code can be held to.
"""

import collections
import random
import re
import shutil
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Iterator, Optional, Sequence

from arm_headers import Intrinsic, drop_unavailable, list_intrinsics, make_source
from corpus_inputs import STOCK, WORK
from suite_support import Case, Outcome, Settings, Verdict, Word, compile_failure, run

_HARNESS = Path(__file__).with_name("arm_harness.c")
# What the harness prints for an intrinsic that the emulator lacks.
_ILLEGAL = "illegal"


@dataclass(frozen=True)
class Target:
    triple: str
    features: str
    emulator: Optional[str] = None

    @property
    def flags(self) -> list[str]:
        return [f"--target={self.triple}", *self.features.split(), "-ffreestanding"]


_AARCH64 = (
    "-march=armv8.6-a+crypto+sha3+sm4+fp16+fp16fml+fp8+fp8dot2+fp8dot4+fp8fma+lut"
    "+faminmax+rcpc3+f8f16mm+f8f32mm+ls64+rng+memtag+gcs+d128+mops"
)
_ARM = "-march=armv8.6-a+crypto+fp16+fp16fml -mfpu=crypto-neon-fp-armv8"
_TARGETS = {
    "aarch64": Target("aarch64-linux-gnu", _AARCH64, "qemu-aarch64"),
    "aarch64-be": Target("aarch64_be-linux-gnu", _AARCH64),
    "arm": Target("arm-linux-gnueabihf", _ARM, "qemu-arm"),
    "arm-be": Target("armeb-linux-gnueabihf", _ARM),
    "thumb": Target("thumbv7a-linux-gnueabihf", "-mfpu=neon-vfpv4", "qemu-arm"),
    "cortex-m": Target("thumbv7em-none-eabi", "-mcpu=cortex-m4"),
}
# The header has these for 32-bit Arm, where stock refuses them or crashes.
_ONLY_AARCH64 = re.compile(r"vcmla|vld[234]q_dup_.64")


@dataclass(frozen=True)
class Build:
    """What one compiler made of the intrinsics, by their names."""

    instructions: dict[str, str]
    # A hash of the results, or _ILLEGAL.
    results: dict[str, str]


class _StepFailed(Exception):
    """Holds a command's status and output."""


def _step(command: Sequence[Word], folder: Path) -> str:
    status, output = run(command, folder, cpu_seconds=600)
    if status:
        raise _StepFailed(status, output)
    return output


def _sample(intrinsics: list[Intrinsic], count: int, seed: int) -> list[Intrinsic]:
    """Take one type of each operation, before a second type of any."""
    seen: collections.Counter[str] = collections.Counter()

    def rank(intrinsic: Intrinsic) -> int:
        operation = re.sub(r"_(?:[supf]|[bm]f)\d+", "", intrinsic.name)
        seen[operation] += 1
        return seen[operation]

    shuffled = random.Random(seed).sample(intrinsics, len(intrinsics))
    return sorted(shuffled, key=rank)[:count]


@cache
def _choose(target: Target, settings: Settings) -> list[Intrinsic]:
    """Return the intrinsics to check, less those that the target lacks."""
    stock = [STOCK, *target.flags]
    chosen = [i for i in list_intrinsics(stock) if settings.selected(i.name)]
    if not target.triple.startswith("aarch64"):
        chosen = [i for i in chosen if not _ONLY_AARCH64.match(i.name)]
    if settings.programs:
        chosen = _sample(chosen, settings.programs, settings.seed)
    return drop_unavailable(stock, chosen)


def _split_functions(assembly: str) -> dict[str, str]:
    """Return each test's instructions and constants, with its own labels."""
    functions = {}
    for name, text in re.findall(
        r"(?s)-- Begin function test_(\w+)\n(.*?)-- End function", assembly
    ):
        text = re.sub(r"(?m)\s*(//|@ ).*$|^\s*\.(cfi|size|set).*", "", text)
        functions[name] = re.sub(r"(\.L[A-Za-z_]+)\d+", r"\1", text)
    return functions


def _build(target: Target, compiler: list[str], program: Path) -> Build:
    folder, assembly = program.parent, program.with_suffix(".s")
    _step([*compiler, *target.flags, "-w", "-S", "tests.c", "-o", assembly], folder)
    text = assembly.read_text()
    instructions = _split_functions(text)
    if not target.emulator:
        return Build(instructions, dict.fromkeys(instructions, _ILLEGAL))
    # These directives would take back the extensions that the flags give.
    assembly.write_text(re.sub(r"\t\.(fpu|cpu|arch)\t.*", "", text))
    link = [STOCK, *target.flags, "-w", "-static", "-fuse-ld=lld", "harness.o"]
    _step([*link, assembly, "-o", program], folder)
    output = _step([target.emulator, "-cpu", "max", "-seed", "1", program], folder)
    program.with_suffix(".txt").write_text(output)
    return Build(instructions, dict(line.split() for line in output.splitlines()))


def _judge(stock: Build, strut: Build, name: str, level: str) -> Outcome:
    if stock.results[name] != strut.results[name]:
        return Outcome(Verdict.MISCOMPILED, "gives other results than stock")
    if stock.results[name] != _ILLEGAL:
        return Outcome(Verdict.PASSED)
    if level == "-O0":
        return Outcome(Verdict.SKIPPED, "compiles, but cannot run")
    if stock.instructions[name] != strut.instructions[name]:
        return Outcome(Verdict.DIFFERS, "has other instructions than stock")
    return Outcome(Verdict.PASSED)


def _cases(label: str, settings: Settings, level: str) -> Iterator[Case]:
    target = _TARGETS[label]
    if level == "-O0":
        # Copies of structs would use these instructions, which qemu lacks.
        target = replace(target, features=target.features.replace("+mops", ""))
    intrinsics = _choose(target, settings)
    names = [intrinsic.name for intrinsic in intrinsics]
    if not names:
        return
    folder = WORK / f"intrinsics-{label}{level}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "tests.c").write_text(make_source(intrinsics))
    (folder / "tests.inc").write_text("".join(f"TEST({name})\n" for name in names))
    try:
        if target.emulator:
            harness: list[Word] = ["-O2", "-I.", "-c", _HARNESS, "-o", "harness.o"]
            _step([STOCK, f"--target={target.triple}", *harness], folder)
        stock = _build(target, [STOCK, level], folder / "stock")
        strut = _build(target, [*settings.compiler.command, level], folder / "strut")
    except _StepFailed as failure:
        yield Case("tests.c", partial(compile_failure, *failure.args))
        return
    for name in names:
        yield Case(name, partial(_judge, stock, strut, name, level))


ARM_INTRINSICS = {f"intrinsics-{label}": partial(_cases, label) for label in _TARGETS}

"""Takes C to core MLIR, through stock mlir-opt, and back to an object."""

import dataclasses
import tempfile
from functools import partial
from pathlib import Path
from typing import Callable, Iterator, Sequence

import torture_suites
from csmith_suite import csmith_cases
from random_kernels import generate
from suite_support import Case, Compiler, Outcome, Settings, Verdict, Word
from suite_support import compile_failure, run

Suite = Callable[[Settings, str], Iterator[Case]]


@dataclasses.dataclass(frozen=True)
class RoundTrip(Compiler):
    passes: tuple[str, ...] = ()

    def compile(self, source: Path, flags: Sequence[Word], out: Path) -> Outcome:
        raised, changed = out.with_suffix(".mlir"), out.with_suffix(".opt.mlir")
        status, output = run(
            [*self.command, *flags, "-emit-mlir=core", source, "-o", raised], out.parent
        )
        if status == 1 and "the LLVM dialect cannot express" in output:
            return Outcome(Verdict.UNSUPPORTED, compile_failure(1, output).detail)
        if not status:
            stock = ["mlir-opt-22", "--mlir-disable-threading", *self.passes]
            status, output = run([*stock, raised, "-o", changed], out.parent)
        if status:
            return compile_failure(status, output)
        return super().compile(changed, [*flags, "-Qunused-arguments"], out)


def _through_core(
    suite: Suite, passes: tuple[str, ...], settings: Settings, level: str
) -> Iterator[Case]:
    compiler = RoundTrip(settings.compiler.command, passes)
    return suite(dataclasses.replace(settings, compiler=compiler), level)


def _check_kernels(settings: Settings, seed: int, level: str) -> Outcome:
    program = generate(seed)
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "kernels.c")
        source.write_text(program)
        expected = settings.oracle.ask(
            program, lambda stock: stock.try_running(source, ["-w"])
        )
        ours = settings.compiler.try_running(source, [level, "-w"])
    if expected.verdict != Verdict.PASSED:
        raise RuntimeError(f"stock fails on seed {seed}: {expected.detail}")
    if ours.verdict != Verdict.PASSED or ours == expected:
        return ours
    lines = zip(ours.detail.splitlines(), expected.detail.splitlines())
    wrong = next((line for line, right in lines if line != right), "its length")
    return Outcome(Verdict.MISCOMPILED, f"the output differs in {wrong}")


def _kernel_cases(settings: Settings, level: str) -> Iterator[Case]:
    for seed in range(settings.seed, settings.seed + (settings.programs or 300)):
        if settings.selected(name := f"kernels/{seed}"):
            yield Case(name, partial(_check_kernels, settings, seed, level))


# The last of these would go wrong if two memrefs overlapped.
_CLEAN_UP = ("--canonicalize", "--cse", "--affine-scalrep")

CORE: dict[str, Suite] = {
    "core-execute": partial(_through_core, torture_suites.execute_cases, ()),
    "core-ieee": partial(_through_core, torture_suites.ieee_cases, ()),
    "core-compile": partial(_through_core, torture_suites.compile_cases, ()),
    "core-csmith": partial(_through_core, csmith_cases, ()),
    "core-kernels": partial(_through_core, _kernel_cases, _CLEAN_UP),
}

"""The run tests of libstdc++. Only those that stock passes count."""

import re
import shutil
import tempfile
from functools import partial
from pathlib import Path
from typing import Iterator

from corpus_inputs import WORK, gcc_sources
from suite_support import Case, Compiler, Outcome, Settings, Verdict, link_and_run, run

# These need a harness of their own, or time the library.
_LEFT_OUT = re.compile(r"^(performance|libstdc\+\+-|util|experimental/simd|ext/pb_ds)")
_HELPERS = "hooks", "allocator", "character"
_TESTS = 2500


def _root() -> Path:
    return gcc_sources() / "libstdc++-v3/testsuite"


def _flags(root: Path) -> list[str]:
    return ["-w", "-xc++", f"-I{root / 'util'}", '-DLOCALEDIR="."']


def _build_helpers(root: Path, stock: Compiler) -> Path:
    """Return the library of what the tests share."""
    folder = WORK / "libstdc++-helpers"
    folder.mkdir(exist_ok=True)
    for name in _HELPERS:
        source = root / f"util/testsuite_{name}.cc"
        built = stock.compile(source, _flags(root), folder / f"{name}.o")
        if built.verdict != Verdict.PASSED:
            raise RuntimeError(built.detail)
    run(["ar", "rcs", "helpers.a", *(f"{name}.o" for name in _HELPERS)], folder)
    return folder / "helpers.a"


def _check(
    settings: Settings, root: Path, name: str, helpers: Path, level: str
) -> Outcome:
    text = (root / name).read_text("latin-1")
    options = " ".join(re.findall(r"dg-(?:additional-)?options(.*)", text))
    flags = [level, *_flags(root), *re.findall(r"-std=[\w+]+|-D\w+(?:=\w+)?", options)]

    def attempt(compiler: Compiler) -> Outcome:
        with tempfile.TemporaryDirectory() as scratch:
            for data in re.findall(r'"([-\w]+\.(?:txt|tst))"', text):
                if (root / "data" / data).exists():
                    shutil.copy(root / "data" / data, scratch)
            program = Path(scratch, "test.o")
            compiled = compiler.compile(root / name, flags, program)
            if compiled.verdict != Verdict.PASSED:
                return compiled
            libraries = [str(helpers), "-lstdc++fs", "-lstdc++"]
            return link_and_run(compiler, [program], libraries)

    ours = attempt(settings.compiler)
    if settings.lazy and ours.verdict == Verdict.PASSED:
        return ours
    stock = settings.oracle.ask(" ".join([name, *flags]), attempt)
    if stock.verdict != Verdict.PASSED:
        return Outcome(Verdict.SKIPPED, stock.detail)
    return ours


def _runs(source: Path) -> bool:
    """A test runs unless it says otherwise. Few machines have its named locales."""
    text = source.read_text("latin-1")
    unwanted = r"dg-do +(?!run)\w|dg-require-(namedlocale|parallel)|tbb.backend"
    return bool(re.search(r"\bmain *\(", text)) and not re.search(unwanted, text)


def library_cases(settings: Settings, level: str) -> Iterator[Case]:
    root = _root()
    helpers = _build_helpers(root, settings.oracle.compiler)
    every = (str(source.relative_to(root)) for source in sorted(root.glob("*/**/*.cc")))
    names = [n for n in every if not _LEFT_OUT.match(n) and _runs(root / n)]
    count = min(settings.programs or _TESTS, len(names))
    for index in range(count):
        if settings.selected(name := names[index * len(names) // count]):
            yield Case(name, partial(_check, settings, root, name, helpers, level))

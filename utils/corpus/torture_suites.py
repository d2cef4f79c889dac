"""GCC's torture tests. Only those that stock Clang passes count."""

import re
from functools import partial
from pathlib import Path
from typing import Callable, Iterator, Sequence

from corpus_inputs import gcc_tests
from suite_support import Case, Compiler, Outcome, Settings, Verdict

Attempt = Callable[[Compiler, Path, Sequence[str]], Outcome]

_DIRECTIVE = re.compile(r'dg-(?:additional-)?options\s+\{?\s*"([^"]*)"(.*)')
# The options that change what a program means or how it is compiled. The rest
# steer GCC's own passes.
_OPTION = re.compile(
    r"""-(std=.*|D.*|g|m(no-)?(mmx|sse|avx)|f(no-)?(wrapv|gnu89-inline|inline|common
        |strict-(overflow|aliasing)|builtin.*|fast-math|fp-contract=.*|pack-struct
        |cx-limited-range|visibility=.*|pic|PIC|pie|exceptions
        |instrument-functions|(function|data)-sections))""",
    re.VERBOSE,
)
_THIS_TARGET = re.compile(r"x86_64-\*-\*(?!.*(ia32|ilp32))|target (fpic|pie)")


def test_options(source: Path, wanted: re.Pattern[str] = _OPTION) -> Iterator[str]:
    """Yield the options that a test of GCC's asks for."""
    for options, selector in _DIRECTIVE.findall(source.read_text("latin-1")):
        if "target" not in selector or _THIS_TARGET.search(selector):
            yield from filter(wanted.fullmatch, options.split())


def read_exceptions(file: str) -> dict[str, str]:
    """Return the reason for each test that a list beside this file names."""
    lines = Path(__file__).with_name(file).read_text().splitlines()
    rows = (line.split(maxsplit=1) for line in lines if line and line[0] != "#")
    return {name: reason for name, reason in rows}


_EXCEPTIONS = read_exceptions("torture-exceptions.txt")


def _check(
    settings: Settings, attempt: Attempt, source: Path, name: str, level: str
) -> Outcome:
    flags = [level, "-w", "-std=gnu89", *test_options(source)]
    if source.parent.name == "ieee":
        flags.append("-fno-inline")
    ours = attempt(settings.compiler, source, flags)
    if settings.lazy and ours.verdict == Verdict.PASSED:
        return ours
    stock = settings.oracle.ask(
        " ".join([name, *flags]), lambda compiler: attempt(compiler, source, flags)
    )
    if stock.verdict != Verdict.PASSED:
        return Outcome(Verdict.SKIPPED, stock.detail)
    if ours.verdict == Verdict.MISCOMPILED and name in _EXCEPTIONS:
        return Outcome(Verdict.EXCEPTED, _EXCEPTIONS[name])
    return ours


def _cases(
    folder: str, attempt: Attempt, settings: Settings, level: str
) -> Iterator[Case]:
    root = gcc_tests() / "gcc.c-torture"
    for source in sorted((root / folder).glob("*.c")):
        name = f"{folder}/{source.name}"
        if settings.selected(name):
            yield Case(name, partial(_check, settings, attempt, source, name, level))


execute_cases = partial(_cases, "execute", Compiler.try_running)
ieee_cases = partial(_cases, "execute/ieee", Compiler.try_running)
compile_cases = partial(_cases, "compile", Compiler.try_compiling)

"""GCC's C++ tests, g++.dg and g++.old-deja. Only those that stock passes count."""

import re
from functools import partial
from pathlib import Path
from typing import Iterator

from corpus_inputs import gcc_tests
from suite_support import Case, Compiler, Outcome, Settings, Verdict
from torture_suites import read_exceptions, test_options

_EXCEPTIONS = read_exceptions("cxx-exceptions.txt")
# These are for other compilers' features, or for what is refused as a whole.
_LEFT_OUT = re.compile(
    r"/(coroutines|modules|gomp|goacc(-gomp)?|tm|asan|hwasan|tsan|ubsan|plugin)/"
)
_OPTION = re.compile(
    r"""-f(no-)?(rtti|elide-constructors|threadsafe-statics|use-cxa-atexit|check-new
        |access-control|sized-deallocation|aligned-new|char8_t|short-(enums|wchar)
        |ms-extensions|strict-enums|visibility-inlines-hidden|(un)?signed-char)""",
    re.VERBOSE,
)
_STANDARDS = [98, 11, 14, 17, 20, 23]


def _choose_standard(text: str, level: str) -> int:
    """Return the oldest standard that a test is for at -O0, and else the newest."""
    allowed = _STANDARDS
    selector = re.search(r"dg-(?:do|require-effective-target).*", text)
    for negated, year, bound in re.findall(
        r"(! *)?c\+\+(\d\d|2a)(_only|_down)?", selector[0] if selector else ""
    ):
        named = _STANDARDS.index(int(year.replace("2a", "20")))
        start, end = named * (bound != "_down"), named + 1 if bound else None
        meant = _STANDARDS[start:end]
        allowed = [s for s in allowed if (s in meant) != bool(negated)] or allowed
    # Old tests use what C++17 removed.
    if level == "-O0":
        return allowed[0]
    return max((s for s in allowed if s <= 14), default=allowed[-1])


def _check(
    settings: Settings, source: Path, name: str, runs: bool, level: str
) -> Outcome:
    text = source.read_text("latin-1")
    asked = [flag for flag in test_options(source) if flag != "-g"]
    asked += test_options(source, _OPTION)
    others = [
        source.with_name(other)
        for names in re.findall(r'dg-additional-sources +"?([^"}]*)', text)
        for other in names.split()
    ]

    def attempt(compiler: Compiler, flags: list[str]) -> Outcome:
        if runs:
            return compiler.try_running(source, flags, others)
        return compiler.try_compiling(source, flags)

    flags = [level, "-w", "-xc++", f"-std=gnu++{_choose_standard(text, level)}", *asked]
    ours = attempt(settings.compiler, flags)
    if settings.lazy and ours.verdict == Verdict.PASSED:
        return ours
    # Sema is stock's, so stock fails as well if the error is not CIR's.
    if settings.lazy and ours.verdict == Verdict.REFUSED:
        if settings.compiler.try_compiling(source, [*flags, "-fsyntax-only"]) == ours:
            return Outcome(Verdict.SKIPPED, ours.detail)
    stock = settings.oracle.ask(" ".join([name, *flags]), partial(attempt, flags=flags))
    if stock.verdict != Verdict.PASSED:
        return Outcome(Verdict.SKIPPED, stock.detail)
    if ours.verdict != Verdict.PASSED and name in _EXCEPTIONS:
        return Outcome(Verdict.EXCEPTED, _EXCEPTIONS[name])
    return ours


def _cases(runs: bool, settings: Settings, level: str) -> Iterator[Case]:
    root = gcc_tests()
    for source in sorted(root.glob("g++.*/**/*.C")):
        name = str(source.relative_to(root))
        if _LEFT_OUT.search(name) or not settings.selected(name):
            continue
        if bool(re.search(r"dg-do +run", source.read_text("latin-1"))) == runs:
            yield Case(name, partial(_check, settings, source, name, runs, level))


run_cases = partial(_cases, True)
compile_cases = partial(_cases, False)

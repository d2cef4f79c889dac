"""GCC's C++ tests, g++.dg and g++.old-deja. Only those that stock passes count."""

import re
import tempfile
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Iterator

from corpus_inputs import STOCK, gcc_tests
from suite_support import Case, Compiler, Outcome, Settings, Verdict, link_and_run, run
from torture_suites import read_exceptions, test_options

_EXCEPTIONS = read_exceptions("cxx-exceptions.txt")
# These are for other compilers' features, or have a suite of their own.
_LEFT_OUT = re.compile(
    r"/(compat|modules|gomp|goacc(-gomp)?|tm|asan|hwasan|tsan|ubsan|plugin)/"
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

    standard = 20 if "/coroutines/" in name else _choose_standard(text, level)
    flags = [level, "-w", "-xc++", f"-std=gnu++{standard}", *asked]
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


def _check_mixed(settings: Settings, main: Path, level: str) -> Outcome:
    """Build one half of a program with each compiler, both ways round."""
    stem = main.name.removesuffix("_main.C")
    parts = [main.with_name(f"{stem}_{part}.C") for part in ("main", "x", "y")]
    ours, stock = settings.compiler, settings.oracle.compiler

    def attempt(*compilers: Compiler) -> Outcome:
        with tempfile.TemporaryDirectory() as scratch:
            objects = [Path(scratch, f"{part.stem}.o") for part in parts]
            for compiler, part, out in zip(compilers, parts, objects):
                flags = [level, "-w", "-xc++", "-std=gnu++14", *test_options(part)]
                compiled = compiler.compile(part, flags, out)
                if compiled.verdict != Verdict.PASSED:
                    return compiled
            return link_and_run(stock, objects, ["-lstdc++"])

    if attempt(stock, stock, stock).verdict != Verdict.PASSED:
        return Outcome(Verdict.SKIPPED)
    first = attempt(ours, ours, stock)
    return attempt(ours, stock, ours) if first.verdict == Verdict.PASSED else first


def compat_cases(settings: Settings, level: str) -> Iterator[Case]:
    root = gcc_tests()
    for main in sorted(root.glob("g++.dg/compat/**/*_main.C")):
        if settings.selected(name := str(main.relative_to(root))):
            yield Case(name, partial(_check_mixed, settings, main, level))


def _check_reports(settings: Settings, source: Path, level: str) -> Outcome:
    """Compare what the sanitizers report, less the addresses."""
    text = source.read_text("latin-1")
    flags = re.findall(r"-f(?:no-)?sanitize[-a-z]*=[-a-z,]+", text)
    default = {"asan": "address", "ubsan": "undefined"}[source.parent.name]
    flags = [f"-fsanitize={default}", *flags, level, "-w", "-xc++", "-std=gnu++17"]

    def attempt(compiler: Compiler) -> Outcome:
        with tempfile.TemporaryDirectory() as scratch:
            program = Path(scratch, "test.o")
            compiled = compiler.compile(source, flags, program)
            if compiled.verdict != Verdict.PASSED:
                return compiled
            link = [STOCK, "--driver-mode=g++", "-fuse-ld=lld", *flags[:-2], "test.o"]
            if run(link, scratch)[0]:
                return Outcome(Verdict.MISCOMPILED, "does not link")
            quiet = ["env", "ASAN_OPTIONS=symbolize=0", "UBSAN_OPTIONS=symbolize=0"]
            output = run([*quiet, "./a.out"], scratch, cpu_seconds=20)[1]
        reports = re.findall(r"\d+:\d+: runtime error.*|ERROR: \w+: [-\w]+", output)
        return Outcome(Verdict.PASSED, re.sub(r"0x\w+", "0x", "\n".join(reports)))

    stock = settings.oracle.ask(" ".join([str(source), *flags]), attempt)
    if stock.verdict != Verdict.PASSED:
        return Outcome(Verdict.SKIPPED, stock.detail)
    ours = attempt(settings.compiler)
    if ours.verdict != Verdict.PASSED or ours == stock:
        return ours
    if reason := _EXCEPTIONS.get(str(source.relative_to(gcc_tests()))):
        return Outcome(Verdict.EXCEPTED, reason)
    lines = (outcome.detail.splitlines() for outcome in (stock, ours))
    pairs = zip_longest(*lines)
    expected, found = next(pair for pair in pairs if pair[0] != pair[1])
    return Outcome(Verdict.DIFFERS, f"stock reports {expected!r}, Strut {found!r}")


def sanitizer_cases(settings: Settings, level: str) -> Iterator[Case]:
    root = gcc_tests()
    for folder in ("asan", "ubsan"):
        for source in sorted(root.glob(f"g++.dg/{folder}/*.C")):
            name = str(source.relative_to(root))
            runs = re.search(r"dg-do +run", source.read_text("latin-1"))
            if runs and settings.selected(name):
                yield Case(name, partial(_check_reports, settings, source, level))


run_cases = partial(_cases, True)
compile_cases = partial(_cases, False)

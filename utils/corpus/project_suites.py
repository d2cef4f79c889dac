"""Whole projects, built by their own build systems and checked by their own tests."""

import re
import shlex
import shutil
from pathlib import Path
from typing import Callable, Iterator, Sequence

from corpus_inputs import GOOGLETEST, WORK, gcc_sources
from suite_support import Case, Outcome, Settings, Verdict, Word, compile_failure, run

Command = Sequence[Word]
# Given a build directory, returns the commands that build and the one that tests.
Recipe = Callable[[Path], tuple[list[Command], Command]]


def _zlib(build: Path) -> tuple[list[Command], Command]:
    # Its CMakeLists.txt renames a header among the sources.
    shutil.copytree(gcc_sources() / "zlib", build / "source")
    return (
        [["cmake", "-G", "Ninja", "source"], ["ninja", "-j1"]],
        ["ctest", "--no-tests=error", "--output-on-failure"],
    )


def _libiberty(build: Path) -> tuple[list[Command], Command]:
    configure = gcc_sources() / "libiberty/configure"
    return [[configure, "--disable-multilib"], ["make"]], ["make", "check"]


def _googletest(build: Path) -> tuple[list[Command], Command]:
    return (
        [["cmake", "-G", "Ninja", GOOGLETEST, "-Dgtest_build_tests=ON"], ["ninja"]],
        ["ctest", "--no-tests=error", "--output-on-failure"],
    )


def _check(settings: Settings, name: str, recipe: Recipe, level: str) -> Outcome:
    build = WORK / f"{name}{level}"
    shutil.rmtree(build, ignore_errors=True)
    build.mkdir(parents=True)
    steps, test = recipe(build)
    clang, *flags = settings.compiler.command
    env = ["env", f"CC={shlex.join([clang, *flags])}", f"CFLAGS={level}"]
    env += [f"CXX={shlex.join([clang + '++', *flags])}", f"CXXFLAGS={level}"]
    for step in steps:
        status, output = run([*env, *step], build)
        if status:
            return compile_failure(status, output)
    status, output = run([*env, *test], build)
    (build / "test.log").write_text(output)
    if status or re.search("^FAIL", output, re.MULTILINE):
        return Outcome(Verdict.MISCOMPILED, f"see {build / 'test.log'}")
    return Outcome(Verdict.PASSED)


def _suite(name: str, recipe: Recipe) -> Callable[[Settings, str], Iterator[Case]]:
    def cases(settings: Settings, level: str) -> Iterator[Case]:
        if settings.selected(name):
            yield Case(name, lambda: _check(settings, name, recipe, level))

    return cases


_RECIPES = {"zlib": _zlib, "libiberty": _libiberty, "googletest": _googletest}
PROJECTS = {name: _suite(name, recipe) for name, recipe in _RECIPES.items()}

"""Strut builds itself through CIR. The result must test and compile as it does."""

import os
import shlex
import shutil
from functools import partial
from pathlib import Path
from typing import Iterator

from corpus_inputs import DUKTAPE, GOOGLETEST, ROOT, WORK
from suite_support import (
    Case,
    Compiler,
    Outcome,
    Settings,
    Verdict,
    Word,
    compile_failure,
    run,
)

_BUILD = WORK / "self"
_LIT = "/usr/lib/llvm-22/bin/lit"
_GTEST = GOOGLETEST / "googletest"
_SAMPLES: dict[Path, list[Word]] = {
    DUKTAPE / "duktape.c": [],
    _GTEST / "src/gtest-all.cc": [f"-I{_GTEST}", f"-I{_GTEST / 'include'}"],
}


def _compare(first: Compiler, second: Compiler) -> Outcome:
    for source, flags in _SAMPLES.items():
        for level in (["-O0", "-g"], ["-O2"]):
            objects = set()
            for compiler in (first, second):
                out = _BUILD / "sample.o"
                built = compiler.compile(source, [*flags, *level], out)
                if built.verdict != Verdict.PASSED:
                    return built
                objects.add(out.read_bytes())
            if len(objects) > 1:
                return Outcome(Verdict.DIFFERS, f"{source.name} at {level[0]}")
    return Outcome(Verdict.PASSED)


def _check(settings: Settings) -> Outcome:
    shutil.rmtree(_BUILD, ignore_errors=True)
    _BUILD.mkdir(parents=True)
    clang, *flags = settings.compiler.command
    env = ["env", f"CXX={clang}++", f"CXXFLAGS={shlex.join(flags)}", "CCACHE_DISABLE=1"]
    steps: list[list[Word]] = [
        ["cmake", "-G", "Ninja", "-DSTRUT_ENABLE_ASSERTIONS=ON", ROOT],
        ["ninja", "-j", str(os.cpu_count())],
    ]
    for step in steps:
        status, output = run([*env, *step], _BUILD, cpu_seconds=600)
        if status:
            return compile_failure(status, output)
    tests = [f"{project}/test" for project in ("llvm", "mlir", "clang")]
    status, output = run([_LIT, "-sv", *tests], _BUILD, cpu_seconds=600)
    (_BUILD / "test.log").write_text(output)
    if status:
        return Outcome(Verdict.MISCOMPILED, f"see {_BUILD / 'test.log'}")
    return _compare(settings.compiler, Compiler((str(_BUILD / "bin/clang"), *flags)))


def self_cases(settings: Settings, level: str) -> Iterator[Case]:
    # The build has its own level.
    if level == "-O2" and settings.selected("self"):
        yield Case("self", partial(_check, settings))

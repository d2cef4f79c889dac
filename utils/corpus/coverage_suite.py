"""Source coverage of real code, compared with that of stock Clang's build."""

import json
import shutil
from functools import partial
from pathlib import Path
from typing import Callable, Iterator, Sequence

from corpus_inputs import GOOGLETEST, STOCK, WORK, gcc_sources, gcc_tests
from suite_support import Case, Outcome, Settings, Verdict, Word, compile_failure, run
from torture_suites import test_options

_FLAGS = ["-w", "-fprofile-instr-generate", "-fcoverage-mapping", "-fuse-ld=gold"]
_TORTURE_TESTS = 200


def _zlib() -> list[Word]:
    sources = sorted((gcc_sources() / "zlib").glob("*.c"))
    return ["-DHAVE_UNISTD_H", *(s for s in sources if s.name != "minigzip.c")]


def _googletest() -> list[Word]:
    root = GOOGLETEST / "googletest"
    return [
        *["--driver-mode=g++", f"-I{root}", f"-I{root}/include"],
        *(root / "src" / name for name in ["gtest-all.cc", "gtest_main.cc"]),
        *sorted(root.glob("samples/sample[124].cc")),
        *sorted(root.glob("samples/sample[1-8]_unittest.cc")),
    ]


def _torture(source: Path) -> list[Word]:
    return ["-std=gnu89", *test_options(source), source, "-lm"]


def _make_report(exported: str) -> str:
    """Return a line for each file, function, region and branch.

    They are sorted, since the compilers emit functions in different orders.
    """
    (data,) = json.loads(exported)["data"]
    lines = []
    for file in data["files"]:
        for item in [file["summary"], *file["segments"]]:
            lines.append(f"{file['filename']} {item}\n")
    for function in data["functions"]:
        for item in [function["count"], *function["regions"], *function["branches"]]:
            lines.append(f"{function['name']} {item}\n")
    return "".join(sorted(lines))


def _measure(command: Sequence[Word], build: Path) -> Outcome:
    """Build and run a program. The detail is the report of its coverage."""
    shutil.rmtree(build, ignore_errors=True)
    build.mkdir(parents=True)
    status, output = run([*command, *_FLAGS, "-o", "program"], build)
    if status:
        return compile_failure(status, output)
    steps = [
        ["env", "-i", "GTEST_PRINT_TIME=0", "./program"],
        ["llvm-profdata-22", "merge", "default.profraw", "-o", "profile"],
        ["llvm-cov-22", "export", "program", "-instr-profile=profile"],
    ]
    for step in steps:
        status, output = run(step, build)
        if status:
            return Outcome(Verdict.MISCOMPILED, f"'{' '.join(step)}' failed")
    report = _make_report(output[output.index('{"data"'):])
    (build / "report.txt").write_text(report)
    return Outcome(Verdict.PASSED, report)


def _compare(
    settings: Settings, name: str, inputs: Callable[[], list[Word]], level: str
) -> Outcome:
    # The folders' names are equally long, so that the programs do the same work.
    work = WORK / f"coverage{level}" / name
    theirs = _measure([STOCK, level, *inputs()], work / "stock")
    if theirs.verdict != Verdict.PASSED:
        return Outcome(Verdict.SKIPPED, theirs.detail)
    ours = _measure([*settings.compiler.command, level, *inputs()], work / "strut")
    if ours.verdict != Verdict.PASSED:
        return ours
    if ours != theirs:
        return Outcome(Verdict.DIFFERS, f"see {work}/*/report.txt")
    shutil.rmtree(work)
    return Outcome(Verdict.PASSED)


def coverage_cases(settings: Settings, level: str) -> Iterator[Case]:
    programs: dict[str, Callable[[], list[Word]]] = {
        "zlib": _zlib,
        "googletest": _googletest,
    }
    sources = sorted((gcc_tests() / "gcc.c-torture/execute").glob("*.c"))
    count = min(settings.programs or _TORTURE_TESTS, len(sources))
    for index in range(count):
        source = sources[index * len(sources) // count]
        programs[f"execute/{source.name}"] = partial(_torture, source)
    for name, inputs in programs.items():
        if settings.selected(name):
            yield Case(name, partial(_compare, settings, name, inputs, level))

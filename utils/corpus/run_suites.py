"""Runs the long suites through -fclangir, with stock Clang as the oracle.

Both verifiers are on. A test that stock fails is skipped. The logs in
build/corpus list the verdict of every test.
"""

import argparse
import collections
import os
import re
import shlex
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Callable, Iterator

import cxx_suites
import torture_suites
from arm_intrinsic_suites import ARM_INTRINSICS
from arm_program_suite import arm_program_cases
from bpf_suite import bpf_cases
from class_suite import CLASSES
from core_suites import CORE
from corpus_inputs import STRUT, WORK
from coverage_suite import coverage_cases
from csmith_suite import csmith_cases
from initializer_suite import initializer_cases
from library_suite import library_cases
from linux_suite import KERNELS
from project_suites import PROJECTS
from promise_suites import PROMISES
from self_suite import self_cases
from suite_support import FAILURES, Case, Compiler, Oracle, Settings, Verdict
from x86_suite import x86_cases

SUITES: dict[str, Callable[[Settings, str], Iterator[Case]]] = {
    "execute": torture_suites.execute_cases,
    "ieee": torture_suites.ieee_cases,
    "compile": torture_suites.compile_cases,
    "g++-run": cxx_suites.run_cases,
    "g++-compile": cxx_suites.compile_cases,
    "g++-compat": cxx_suites.compat_cases,
    "g++-sanitizers": cxx_suites.sanitizer_cases,
    "bpf": bpf_cases,
    "libstdc++": library_cases,
    "self": self_cases,
    "csmith": csmith_cases,
    "coverage": coverage_cases,
    "x86-builtins": x86_cases,
    "initializers": initializer_cases,
    "programs-aarch64": arm_program_cases,
    **ARM_INTRINSICS,
    **CLASSES,
    **CORE,
    **KERNELS,
    **PROJECTS,
    **PROMISES,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="utils/suites", description=__doc__)
    add = parser.add_argument
    add("suites", nargs="*", metavar="suite", help=f"{', '.join(SUITES)}; or all")
    add("--compiler", default=str(STRUT), help="the clang to test")
    add("--flags", default="-fclangir", help="its flags (default: %(default)s)")
    add("--levels", default="0,2", help="-O levels (default: %(default)s)")
    add("-j", "--jobs", type=int, default=os.cpu_count(), help="tests at a time")
    add("--filter", default="", metavar="REGEX", help="only tests with such a name")
    add("--failed", action="store_true", help="only tests that failed last time")
    add("--lazy", action="store_true", help="ask stock only about torture failures")
    add("--programs", type=int, help="how many programs to generate or sample")
    add("--seed", type=int, default=1, help="the first seed")
    args = parser.parse_args()
    if unknown := set(args.suites) - set(SUITES):
        parser.error(f"no suite is named {', '.join(unknown)}")
    if "-fclangir-fallback" in args.flags:
        parser.error("-fclangir-fallback would count what CIR refuses as passed")
    if not (compiler := shutil.which(args.compiler)):
        parser.error(f"{args.compiler} was not found; utils/build builds it")
    args.compiler = os.path.abspath(compiler)
    return args


def run_suite(title: str, cases: list[Case], jobs: int) -> collections.Counter[Verdict]:
    """Print each failure as it comes, and then the totals."""
    counts: collections.Counter[Verdict] = collections.Counter()
    with open(WORK / f"{title}.log", "w") as log, ThreadPoolExecutor(jobs) as pool:
        for case, outcome in zip(cases, pool.map(Case.run, cases)):
            counts[outcome.verdict] += 1
            detail = "" if outcome.verdict == Verdict.PASSED else outcome.detail
            detail = re.sub(r"\S*/gcc/testsuite/", "", detail)
            line = f"{outcome.verdict.name} {case.name} {detail}"
            print(line, file=log, flush=True)
            if outcome.verdict in FAILURES:
                print(line, flush=True)
    totals = (f"{counts[v]} {v.value}" for v in Verdict if counts[v] or v in FAILURES)
    print(f"==> {title}: {', '.join(totals)}", flush=True)
    return counts


def last_failures(title: str) -> set[str]:
    log = WORK / f"{title}.log"
    rows = map(str.split, log.read_text().splitlines() if log.exists() else [])
    return {row[1] for row in rows if Verdict[row[0]] in FAILURES}


def main() -> int:
    args = parse_arguments()
    flags = [*shlex.split(args.flags), "-fverify-intermediate-code"]
    settings = Settings(
        compiler=Compiler((args.compiler, *flags)),
        oracle=Oracle(),
        lazy=args.lazy,
        programs=args.programs,
        seed=args.seed,
        selected=re.compile(args.filter).search,
    )
    counts: collections.Counter[Verdict] = collections.Counter()
    for suite in args.suites or SUITES:
        for level in args.levels.split(","):
            title = f"{suite}-O{level}"
            cases = list(SUITES[suite](settings, f"-O{level}"))
            if args.failed:
                names = last_failures(title)
                cases = [case for case in cases if case.name in names]
            if cases:
                counts += run_suite(title, cases, args.jobs)
    passed, failed = counts[Verdict.PASSED], sum(counts[v] for v in FAILURES)
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Check random shaders on lavapipe, at -Od and -O3, against independent oracles.

Nine seeds in ten give a shader from all of the language, whose results come from
an evaluator. glslang is the second oracle. It has faults of its own, so it fails
no seed: its verdicts are counted, and given beside each of Strut's failures.

The tenth seed gives a program heavy with aggregates, which must print what stock
Clang's build of the same program in C prints. So must our own build of the C with
logical pointers.

To look into a failure, run its seed alone with --first, --count 1 and --keep.
"""

import argparse
import os
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Callable, NamedTuple, Optional

import random_programs
import random_shaders
from random_choices import FEATURES, NOT_IN_GLSLANG
from random_trace import BUFFER_WORDS
from random_verdicts import fault
from shader_tools import Buffers, Command, Failure, Tools, glslang_command, run

LEVELS = ["-Od", "-O3"]
PEER = "glslang"
# Opening the device costs more than running a shader.
BATCH = 250
OPINIONS = {"right": "agrees", "wrong": "differs", "refused": "gives no result"}


class Case(NamedTuple):
    seed: int
    source: Path
    options: tuple[str, ...]  # For run-shader.
    # Says what is wrong with a run, given whether it is one with -DEACH_LANE.
    judge: Callable[[Buffers, bool], Optional[str]]
    suits_peer: bool = False


class Outcome(NamedTuple):
    case: Case
    compiler: str  # A level of Strut's, or the peer.
    verdict: str  # right, wrong or refused
    message: str = ""


def run_c(compiler: Command, source: Path) -> list[str]:
    binary = source.with_suffix(".out")
    run([*compiler, "-w", "-fuse-ld=lld", source, "-o", binary])
    return run([binary]).split()


class Checker:
    def __init__(self, args: argparse.Namespace, directory: Path) -> None:
        self.args, self.directory, self.tools = args, directory, Tools(args.build)

    def language_case(self, seed: int) -> Case:
        shader = random_shaders.generate(seed, self.args.without)
        source = self.directory / f"{seed}.hlsl"
        source.write_text(shader.hlsl)
        suits_peer = shader.features.isdisjoint(NOT_IN_GLSLANG)
        return Case(seed, source, shader.options, partial(fault, shader), suits_peer)

    def aggregate_case(self, seed: int) -> Case:
        shader, source = (self.directory / f"{seed}.{end}" for end in ("hlsl", "c"))
        for path, text in zip([shader, source], random_programs.generate(seed)):
            path.write_text(text)
        expected = run_c([self.args.stock], source)
        ours: Command = [self.tools.bin / "clang", "-fexperimental-logical-pointer"]
        if seed % 10 == 0 and run_c([*ours, "-O1"], source) != expected:
            raise Failure("the C program differs with logical pointers")

        def judge(buffers: Buffers, each_lane: bool) -> Optional[str]:
            words = buffers[0][: len(expected)]
            return None if words == expected else f"gave {words}, not {expected}"

        return Case(seed, shader, (), judge)

    def compile(self, case: Case, compiler: str, *flags: str) -> Path:
        name = f"{case.seed}-{compiler.strip('-')}{''.join(flags)}"
        module = self.directory / f"{name}.spv"
        if compiler == PEER:
            run([*glslang_command(case.source, module), *flags])
        else:
            self.tools.compile(case.source, module, compiler, *flags)
        return module

    def execute(self, modules: list[Path], case: Case) -> list[Buffers | Failure]:
        """One module that the runner cannot run must not take the others with it."""
        options = [f"-words={BUFFER_WORDS}", "-as=uint", *case.options]
        try:
            return [*self.tools.execute(modules, *options)]
        except Failure as failure:
            if len(modules) == 1:
                return [failure]
        halves = modules[: len(modules) // 2], modules[len(modules) // 2:]
        return [result for half in halves for result in self.execute(half, case)]

    def explain(self, case: Case, compiler: str) -> Optional[str]:
        """What is wrong when each lane is shown, if anything still is."""
        try:
            module = self.compile(case, compiler, "-DEACH_LANE")
        except Failure:
            return None
        (result,) = self.execute([module], case)
        return None if isinstance(result, Failure) else case.judge(result, True)

    def judge(self, case: Case, compiler: str, result: Buffers | Failure) -> Outcome:
        if isinstance(result, Failure):
            return Outcome(case, compiler, "refused", str(result))
        if not (message := case.judge(result, False)):
            return Outcome(case, compiler, "right")
        if compiler != PEER or self.args.verbose:
            message = self.explain(case, compiler) or message
        return Outcome(case, compiler, "wrong", message)

    def outcomes(self, jobs: list[tuple[Case, str]]) -> list[Outcome]:
        """Compile and run cases that have the same options."""
        outcomes, modules = [], {}
        for case, compiler in jobs:
            try:
                modules[self.compile(case, compiler)] = case, compiler
            except Failure as failure:
                outcomes.append(self.judge(case, compiler, failure))
        results = self.execute(list(modules), jobs[0][0]) if modules else []
        return outcomes + [
            self.judge(*job, result) for job, result in zip(modules.values(), results)
        ]

    def check(self, seeds: range) -> tuple[set[int], Counter[tuple[bool, str]]]:
        """Print what is wrong. Return its seeds, and count glslang's verdicts."""
        args, failed = self.args, set()
        groups: dict[tuple[str, ...], list[tuple[Case, str]]] = defaultdict(list)
        for seed in seeds:
            compilers = [] if args.no_strut else LEVELS
            try:
                if args.kind == "aggregates" or (not args.kind and seed % 10 == 0):
                    case = self.aggregate_case(seed)
                else:
                    case = self.language_case(seed)
                    compilers = compilers + [PEER] * (not args.no_glslang)
            except Failure as failure:
                print(f"seed {seed}: {failure}", flush=True)
                failed.add(seed)
                continue
            groups[case.options] += [(case, compiler) for compiler in compilers]

        counts: Counter[tuple[bool, str]] = Counter()
        outcomes = [each for jobs in groups.values() for each in self.outcomes(jobs)]
        outcomes.sort(key=lambda outcome: (outcome.case.seed, outcome.compiler == PEER))
        for case, compiler, verdict, message in outcomes:
            if compiler == PEER:
                counts[case.suits_peer, verdict] += 1
            elif verdict != "right":
                failed.add(case.seed)
            if message and (compiler != PEER or args.verbose):
                print(f"seed {case.seed}, {compiler}: {message.rstrip()}", flush=True)
            elif compiler == PEER and case.seed in failed:
                print(f"seed {case.seed}, {PEER}: {OPINIONS[verdict]}", flush=True)
        return failed, counts


def check(
    args: argparse.Namespace, seeds: range
) -> tuple[set[int], Counter[tuple[bool, str]]]:
    with tempfile.TemporaryDirectory() as scratch:
        return Checker(args, args.keep or Path(scratch)).check(seeds)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--build", type=Path, default=Path("build"))
    add("--stock", default="clang-22", help="the reference compiler for C")
    add("--first", type=int, default=0, help="the first seed")
    add("--count", type=int, default=1000)
    add("--jobs", type=int, default=1, help="processes to run at once")
    add("--keep", type=Path, help="a directory for the programs")
    add("--kind", choices=["language", "aggregates"], help="make only these")
    add(
        "--without",
        nargs="+",
        default=[],
        choices=FEATURES,
        metavar="FEATURE",
        help=f"leave out some of: {', '.join(FEATURES)}",
    )
    add("--verbose", action="store_true", help="print all of glslang's differences")
    one = parser.add_mutually_exclusive_group().add_argument
    one("--no-glslang", action="store_true", help="use one oracle only")
    one("--no-strut", action="store_true", help="only compare the two oracles")
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    # Each module runs once, so lavapipe need neither optimise nor cache its code.
    os.environ.setdefault("GALLIVM_PERF", "nopt")
    os.environ.setdefault("MESA_SHADER_CACHE_DISABLE", "true")
    if args.no_strut:
        args.kind = "language"
    if args.keep:
        args.keep.mkdir(parents=True, exist_ok=True)
    seeds = range(args.first, args.first + args.count)
    size = min(BATCH, args.count // args.jobs + 1)
    batches = [seeds[start:][:size] for start in range(0, args.count, size)]
    with ProcessPoolExecutor(args.jobs) as pool:
        results = list(pool.map(partial(check, args), batches))

    peer = sum((counts for _, counts in results), Counter[tuple[bool, str]]())
    for suits, title in [(True, "Of the shaders meant for it"), (False, "Of the rest")]:
        if peer:
            listed = [f"{said} on {peer[suits, key]}" for key, said in OPINIONS.items()]
            print(f"{title}, glslang {', '.join(listed)}")
    if args.no_strut:
        return
    failures = sum(len(failed) for failed, _ in results)
    print(f"{args.count - failures} of {args.count} programs agree")
    sys.exit(failures != 0)


if __name__ == "__main__":
    main()

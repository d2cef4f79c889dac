#!/usr/bin/env python3
"""Check that no mutation of a valid shader makes the compiler crash or hang.

A mutant must either compile, or get an error with a location and leave no output.
The originals are the tests, the examples, some random shaders, and those that are
named. Any that does not compile as it is, is left out. A seed gives the same mutant
as long as the originals are the same.

Each faulty mutant is kept, with its command and the compiler's messages at its end.
"""

import argparse
import os
import random
import re
import shlex
import signal
import subprocess
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, Optional

import random_programs
import random_shaders
from mutator import Mutator, tokenize
from shader_files import ROOT, ShaderFile, find_shaders, read
from shader_tools import Tools

COMPILED, REFUSED = "compiled", "refused"
FAULTS = CRASH, HANG, INVALID, UNLOCATED, LEFTOVER, NO_OUTPUT = (
    "crash",
    "hang",
    "invalid SPIR-V",
    "error without a location",
    "output after an error",
    "success without output",
)
CRASH_SIGNS = r"^Stack dump:|^PLEASE submit|: Assertion `|^UNREACHABLE|^LLVM ERROR"
LOCATED_ERROR = r"^[^<\s][^\n]*:\d+:\d+: (fatal )?error: "
# The frames that report a crash, and those of the C library.
HANDLERS = r"llvm::sys::|SignalHandler|CrashRecovery|libc\.so|report_fatal|_unreachable"


class Original(NamedTuple):
    file: ShaderFile
    tokens: list[str]


class Verdict(NamedTuple):
    kind: str
    group: str = ""  # The same for faults that seem to have one cause.


def crash_site(status: int, log: str) -> str:
    """The assertion, or else the top frames."""
    if match := re.search(r"Assertion `.*|^(UNREACHABLE|LLVM ERROR).*", log, re.M):
        return match[0]
    lines = re.findall(r"^ *#?\d+ .*0x[0-9a-f]{8,} (.*)", log, re.M)
    frames = [line for line in lines if not re.search(HANDLERS, line)]
    # A frame without a name has only its offset.
    names = [re.sub(r"(?<=\w)\((?!anonymous).*| \+ \d+$", "", f) for f in frames]
    return " < ".join(names[:3]) or f"status {status}"


def first_error(log: str) -> str:
    """Without the names and numbers that differ from one mutant to the next."""
    message = log.partition("error: ")[2].partition("\n")[0]
    return re.sub(r"'[^']*'|%?\d+", "_", message)[:160]


def judge(status: int, log: str, has_output: bool, is_inline: bool) -> Verdict:
    if status not in (0, 1) or re.search(CRASH_SIGNS, log, re.M):
        return Verdict(CRASH, crash_site(status, log))
    if status == 0:
        return Verdict(COMPILED if has_output else NO_OUTPUT)
    # Only the validator can tell that a shader's inline SPIR-V is wrong.
    if "would not be valid SPIR-V" in log and not is_inline:
        return Verdict(INVALID, first_error(log))
    if has_output:
        return Verdict(LEFTOVER, first_error(log))
    # An entry point that is missing has no location.
    if re.search(LOCATED_ERROR, log, re.M) or "entry point" in first_error(log):
        return Verdict(REFUSED)
    return Verdict(UNLOCATED, first_error(log))


class Checker:
    def __init__(self, args: argparse.Namespace, scratch: Path) -> None:
        self.args, self.scratch, self.tools = args, scratch, Tools(args.build)
        self.originals: list[Original] = []

    def command(self, file: ShaderFile, source: Path, level: str) -> list[str]:
        flags = [*file.flags(), level, f"-I{file.path.parent}"]
        command = self.tools.compile_command(source, source.with_suffix(".spv"), *flags)
        return list(map(str, command))

    def compile(self, file: ShaderFile, text: str, level: str) -> tuple[Verdict, str]:
        with TemporaryDirectory(dir=self.scratch) as folder:
            source = Path(folder, "mutant.hlsl")
            source.write_text(text)
            # The driver leaves a crash's reproducer in TMPDIR, and may have children.
            process = subprocess.Popen(
                self.command(file, source, level),
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env={**os.environ, "TMPDIR": folder},
                errors="replace",
                start_new_session=True,
            )
            try:
                log, _ = process.communicate(timeout=self.args.timeout)
            except subprocess.TimeoutExpired:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                return Verdict(HANG), process.communicate()[0]
            has_output = source.with_suffix(".spv").exists()
            is_inline = b"vk::ext_" in source.read_bytes()
            return judge(process.returncode, log, has_output, is_inline), log

    def candidates(self) -> list[ShaderFile]:
        if self.args.only:
            return list(find_shaders(self.args.shaders))
        for seed in range(self.args.random):
            path = self.scratch / f"random-{seed}.comp"
            if seed % 10:
                path.write_text(random_shaders.generate(seed).hlsl)
            else:
                path.write_text(random_programs.generate(seed).hlsl)
        folders = [ROOT / "clang/test/Shaders", ROOT / "examples", self.scratch]
        return list(find_shaders([*folders, *self.args.shaders]))

    def original(self, file: ShaderFile) -> Optional[Original]:
        tokens = tokenize(read(file.path))
        verdict, _ = self.compile(file, "".join(tokens), "-Od")
        return Original(file, tokens) if verdict.kind == COMPILED else None

    def check(self, seed: int) -> Verdict:
        chooser = random.Random(seed)
        original, donor = chooser.choices(self.originals, k=2)
        level = chooser.choice(["-Od", "-O3"])
        text = Mutator(chooser, original.tokens, donor.tokens).mutate()
        verdict, log = self.compile(original.file, text, level)
        if verdict.kind in FAULTS:
            kept = self.args.keep / f"{seed}.hlsl"
            command = shlex.join(self.command(original.file, kept, level))
            notes = [f"From {original.file.path.name}", command, *log.splitlines()[:80]]
            self.args.keep.mkdir(parents=True, exist_ok=True)
            kept.write_text(text + "".join(f"// {note}\n" for note in notes))
        return verdict


def report(verdicts: dict[int, Verdict], keep: Path) -> bool:
    """Print the faults by group and the counts, and return whether all is well."""
    groups = defaultdict(list)
    for seed, verdict in verdicts.items():
        if verdict.kind in FAULTS:
            groups[verdict].append(seed)
    for (kind, group), seeds in sorted(groups.items()):
        print(f"{kind} ({len(seeds)}){group and ': '}{group}")
        print(" ", *(keep / f"{seed}.hlsl" for seed in seeds[:3]))
    counts = Counter(verdict.kind for verdict in verdicts.values())
    print(", ".join(f"{kind}: {counts[kind]}" for kind in [COMPILED, REFUSED, *FAULTS]))
    return not groups


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--build", type=Path, default=Path("build"))
    add("--first", type=int, default=0, help="the first seed")
    add("--count", type=int, default=20000)
    add("--jobs", type=int, default=1, help="compilers to run at once")
    add("--timeout", type=float, default=20, help="the seconds that make a hang")
    add("--keep", type=Path, help="a directory for faulty mutants: <build>/mutants")
    add("--random", type=int, default=30, help="how many random shaders to mutate")
    add("--only", action="store_true", help="mutate only the shaders that are named")
    add("shaders", type=Path, nargs="*", help="files, folders, or lists in a .txt")
    args = parser.parse_args()
    args.keep = args.keep or args.build / "mutants"

    seeds = range(args.first, args.first + args.count)
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(args.jobs) as pool:
        checker = Checker(args, Path(scratch))
        candidates = checker.candidates()
        checker.originals = list(filter(None, pool.map(checker.original, candidates)))
        print(f"{len(checker.originals)} of {len(candidates)} originals compile")
        if not checker.originals:
            sys.exit("there is nothing to mutate")
        verdicts = dict(zip(seeds, pool.map(checker.check, seeds)))
    sys.exit(not report(verdicts, args.keep))


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Runs the commands that Markdown pages show, in a scratch copy of the checkout.

Each command of a `sh` block must succeed. In a `console` block, commands start
with `$ ` and must also print the lines that follow them, where `...` stands for
any text. There, `cat` of a file that does not exist yet creates the file.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# These change the machine or the build, or take minutes. Of them, only the
# scripts that they name are checked to exist.
NOT_RUN = re.compile(
    r"\b(sudo|apt|cpack|ninja|cvise|lit|git)\s|\.ci/run|cmake .*-B build(\s|$)"
    r"|utils/(build|demo|test|lint|install-packages|suites|benchmark)\b"
    r"|utils/\w+/(check_|benchmark|make_profile)|cir-fuzz"
)


@dataclass
class Command:
    line: int
    text: str
    output: str | None


def read_commands(page: str) -> Iterator[Command]:
    one_command = r"((?:.*\\\n)*.+)\n"
    for block in re.finditer(r"^```(sh|console)\n(.*?)^```", page, re.M | re.S):
        is_console = block[1] == "console"
        pattern = rf"^\$ {one_command}((?:(?!\$ ).*\n)*)" if is_console else one_command
        for found in re.finditer(pattern, block[2], re.M):
            line = page.count("\n", 0, block.start(2) + found.start()) + 1
            # A synopsis, as in `tool file [flag...]`, runs without its options.
            text = re.sub(r" \[[^]]*\.\.\.\]", "", found[1])
            yield Command(line, text, found[2] if is_console else None)


def make_checkout(scratch: Path, build: Path, inputs: Path | None) -> None:
    """Lays out a checkout in which commands can write without harming this one."""
    (scratch / "build").mkdir(parents=True)
    for name in "bin", "lib", "cmake_install.cmake":
        (scratch / "build" / name).symlink_to(build / name)
    for name in "clang", "llvm", "mlir", "utils":
        (scratch / name).symlink_to(ROOT / name)
    for name in "docs", "examples":
        shutil.copytree(ROOT / name, scratch / name)
    if inputs:
        shutil.copytree(inputs, scratch, dirs_exist_ok=True)


def find_missing_script(command: Command) -> str | None:
    for script in re.findall(r"(?:utils|\.ci)/[\w./-]+", command.text):
        if not (ROOT / script).exists():
            return f"{script} does not exist"
    return None


def run(command: Command, scratch: Path) -> str | None:
    """Returns what went wrong, if anything did."""
    if command.output and re.fullmatch(r"cat \S+", command.text):
        file = scratch / shlex.split(command.text)[1]
        if not file.exists():
            file.write_text(command.output)

    result = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", command.text],
        cwd=scratch,
        env={**os.environ, "HOME": str(scratch)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    # A page may show a failure, but then it shows the message too.
    if result.returncode != 0 and not command.output:
        return f"it exits with {result.returncode}:\n{result.stdout}"
    if command.output is None:
        return None
    shown = re.split(r"(?:^ *\.\.\.\n|\.\.\.)", command.output, flags=re.M)
    if re.fullmatch(".*".join(map(re.escape, shown)), result.stdout, re.S):
        return None
    return f"the page shows:\n{command.output}but it prints:\n{result.stdout}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument(
        "--inputs", type=Path, help="files that the pages name but do not show"
    )
    parser.add_argument(
        "--scratch", type=Path, required=True, help="a new folder to work in"
    )
    args = parser.parse_args()

    ran = skipped = failed = 0
    for page in args.pages:
        scratch = args.scratch.resolve() / page.stem
        make_checkout(scratch, args.build.resolve(), args.inputs)
        for command in read_commands(page.read_text(encoding="utf-8")):
            if NOT_RUN.search(command.text):
                skipped += 1
                problem = find_missing_script(command)
            else:
                ran += 1
                problem = run(command, scratch)
            if problem:
                failed += 1
                print(f"{page}:{command.line}: error: {command.text}\n{problem}")
    print(f"{ran} commands run, {skipped} not run, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

"""The BPF programs of Linux's self-tests, whose tables must be stock Clang's."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Iterator

from bpf_tables import read_tables
from corpus_inputs import WORK
from linux_inputs import linux_parts
from suite_support import Case, Outcome, Settings, Verdict, write_whole
from torture_suites import read_exceptions

_TESTS = "tools/testing/selftests/bpf"
_PARTS = f"{_TESTS} tools/lib/bpf tools/include tools/arch scripts/bpf_doc.py".split()
_EXCEPTIONS = read_exceptions("bpf-exceptions.txt")


def _prepare() -> Path:
    """Unpack the programs, and generate the header that declares the helpers."""
    root = linux_parts(_PARTS, WORK / "bpf")
    script = [sys.executable, "scripts/bpf_doc.py", "--header"]
    script += ["--filename", "tools/include/uapi/linux/bpf.h"]
    header = subprocess.check_output(script, cwd=root, text=True)
    write_whole(root / "tools/lib/bpf/bpf_helper_defs.h", header)
    return root


def _check(settings: Settings, name: str, source: Path, flags: list[str]) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "program.o")
        stock = settings.oracle.compiler.compile(source, flags, out)
        if stock.verdict != Verdict.PASSED:
            return Outcome(Verdict.SKIPPED, stock.detail)
        expected = read_tables(out)
        ours = settings.compiler.compile(source, flags, out)
        if ours.verdict != Verdict.PASSED:
            return ours
        actual = read_tables(out)
    if actual != expected and name in _EXCEPTIONS:
        return Outcome(Verdict.EXCEPTED, _EXCEPTIONS[name])
    if lacking := [line for line in expected if line not in actual]:
        return Outcome(Verdict.DIFFERS, f"lacks {lacking[0][:200]}")
    if added := [line for line in actual if line not in expected]:
        return Outcome(Verdict.DIFFERS, f"adds {added[0][:200]}")
    return ours


def bpf_cases(settings: Settings, level: str) -> Iterator[Case]:
    # The back end takes only optimised code.
    if level != "-O2":
        return
    root = _prepare()
    flags = ["--target=bpfel", level, "-g", "-w", "-D__TARGET_ARCH_x86", "-D__x86_64__"]
    flags += [f"-I{root / p}" for p in (_TESTS, "tools/lib", "tools/include/uapi")]
    flags += ["-idirafter", "/usr/include/x86_64-linux-gnu"]
    for source in sorted((root / _TESTS / "progs").glob("*.c")):
        if settings.selected(name := f"bpf/{source.name}"):
            yield Case(name, partial(_check, settings, name, source, flags))

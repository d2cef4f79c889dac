"""Builds Linux, and boots it under qemu to a first process that tries it out."""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Iterator, Sequence

from corpus_inputs import STOCK, WORK
from linux_inputs import linux_sources
from suite_support import Case, Outcome, Settings, Verdict, compile_failure, run

_CPU_SECONDS = 600
_BOOT_SECONDS = 300
_SUCCESS = "init: forks 1, faults 1, files 1"
# What the first process needs, beyond the smallest configuration.
_OPTIONS = """64BIT SMP PRINTK BUG TTY BLK_DEV_INITRD BINFMT_ELF PROC_FS FUTEX
    POSIX_TIMERS CC_OPTIMIZE_FOR_PERFORMANCE SERIAL_8250 SERIAL_8250_CONSOLE
    SERIAL_AMBA_PL011 SERIAL_AMBA_PL011_CONSOLE"""


@dataclass(frozen=True)
class Machine:
    architecture: str
    triple: str
    image: str
    emulator: str
    console: str


_X86 = Machine(
    "x86_64", "x86_64-linux-gnu", "arch/x86/boot/bzImage", "qemu-system-x86_64", "ttyS0"
)
_ARM = Machine(
    "arm64",
    "aarch64-linux-gnu",
    "arch/arm64/boot/Image",
    "qemu-system-aarch64 -M virt -cpu cortex-a76",
    "ttyAMA0",
)


def _build(
    compiler: Sequence[str], machine: Machine, configuration: str, folder: Path
) -> tuple[int, str]:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    init = Path(__file__).with_name("linux_init.c")
    flags = [f"--target={machine.triple}", "-fuse-ld=lld", "-static", "-O2"]
    if (built := run([*compiler, *flags, init, "-o", "first"], folder))[0]:
        return built
    (folder / "files.txt").write_text(
        "dir /dev 755 0 0\nnod /dev/console 600 0 0 c 5 1\n"
        "dir /proc 755 0 0\nfile /init first 755 0 0\n"
    )
    make = ["make", "-s", "-C", str(linux_sources()), f"O={folder}", "LLVM=-22"]
    make += [f"ARCH={machine.architecture}", f"CC={shlex.join(compiler)}"]
    if (configured := run([*make, configuration], folder))[0]:
        return configured
    with open(folder / ".config", "a") as config:
        config.writelines(f"CONFIG_{option}=y\n" for option in _OPTIONS.split())
        config.write('CONFIG_INITRAMFS_SOURCE="files.txt"\n')
    run([*make, "olddefconfig"], folder)
    make += ["-k", f"-j{os.cpu_count()}", Path(machine.image).name]
    status, output = run(make, folder, _CPU_SECONDS)
    (folder / "build.log").write_text(output)
    return status, output


def _warnings(output: str) -> set[str]:
    """Without offsets, which objtool gives and which differ between compilers."""
    lines = (line for line in output.splitlines() if "warning:" in line)
    return {re.sub(r"0x\w+", "", line) for line in lines}


def _boots(machine: Machine, folder: Path) -> bool:
    command = ["timeout", str(_BOOT_SECONDS), *machine.emulator.split(), "-smp", "2"]
    command += "-m 256 -nographic -no-reboot -nic none -kernel".split()
    command += [machine.image, "-append", f"console={machine.console} panic=-1"]
    with open(folder / "boot.log", "w+", errors="replace") as log:
        subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=log)
        log.seek(0)
        text = log.read()
    return _SUCCESS in text and not re.search("BUG:|WARNING:|Oops|Kernel panic", text)


def _check(settings: Settings, machine: Machine, configuration: str) -> Outcome:
    folder = WORK / f"linux-{machine.architecture}-{configuration}"
    status, output = _build(settings.compiler.command, machine, configuration, folder)
    if status:
        return compile_failure(status, output)
    if not _boots(machine, folder):
        return Outcome(Verdict.MISCOMPILED, f"see {folder / 'boot.log'}")
    if extra := _warnings(output):
        stock = folder.with_name(f"{folder.name}-stock")
        extra -= _warnings(_build([STOCK], machine, configuration, stock)[1])
    return Outcome(Verdict.DIFFERS, min(extra)) if extra else Outcome(Verdict.PASSED)


def _cases(
    machines: Sequence[Machine], configuration: str, settings: Settings, level: str
) -> Iterator[Case]:
    for machine in machines:
        # The kernel does not build without optimisation.
        if level == "-O2" and settings.selected(machine.architecture):
            check = partial(_check, settings, machine, configuration)
            yield Case(machine.architecture, check)


KERNELS = {
    "linux": partial(_cases, [_X86, _ARM], "tinyconfig"),
    "linux-defconfig": partial(_cases, [_X86], "defconfig"),
}

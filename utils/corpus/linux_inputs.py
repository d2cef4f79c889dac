"""The Linux kernel as input: its files, each with the flags that Kbuild gives it."""

import json
import re
import shlex
import subprocess
from pathlib import Path

from corpus_inputs import WORK, unpack
from suite_support import write_whole

_ARCHIVE = Path("/usr/src/linux-source-6.12.tar.xz")
# Kbuild's name for each target, and a configuration.
_CONFIGURATIONS = {
    "x86-64": ("x86_64", "defconfig"),
    "aarch64": ("arm64", "defconfig"),
    "cortex-m": ("arm", "mps2_defconfig"),
}
_FOLDERS = "kernel/ mm/ fs/ lib/ net/ drivers/base/ drivers/tty/".split()
_COMPILATION = re.compile(r"; +clang-22 (-Wp,-MMD,.*? -c -o (\S+)\.o \S+\.c)\b")


def linux_parts(parts: list[str], destination: Path) -> Path:
    return unpack(_ARCHIVE, [f"linux-source-6.12/{p}" for p in parts], destination)


def linux_sources() -> Path:
    return unpack(_ARCHIVE, ["linux-source-6.12"], WORK / "linux")


def linux_commands(target: str) -> tuple[Path, dict[str, list[str]]]:
    """Return a build directory, and the compiler's arguments for each file."""
    build = WORK / f"linux-{target}"
    listing = build / "commands.json"
    if not listing.exists():
        source = linux_sources()
        architecture, configuration = _CONFIGURATIONS[target]
        make = ["make", "-s", f"O={build}", f"ARCH={architecture}", "LLVM=-22"]
        subprocess.run([*make, configuration, "prepare0"], cwd=source, check=True)
        # A dry run stops where it would need a generated file; the rest will do.
        plan = subprocess.run(
            [*make, "-n", "-k", "-i", *_FOLDERS],
            cwd=source,
            capture_output=True,
            text=True,
        ).stdout
        commands = {
            f"{stem}.c": shlex.split(arguments)[1:]
            for arguments, stem in _COMPILATION.findall(plan)
            if stem.startswith(tuple(_FOLDERS)) and (source / f"{stem}.c").exists()
        }
        write_whole(listing, json.dumps(commands))
    return build, json.loads(listing.read_text())

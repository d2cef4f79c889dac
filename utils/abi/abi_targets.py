"""The targets whose calling conventions are checked, and how to build for them."""

import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence, Union

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Target:
    triple: str
    # The command that runs a program here, or None if nothing can.
    runner: Union[tuple[str, ...], None]
    # The optional C types and attributes that the target has.
    features: frozenset[str]
    flags: tuple[str, ...] = ()
    long_bits: int = 64

    @property
    def compile_flags(self) -> list[str]:
        return [f"--target={self.triple}", *self.flags]

    @property
    def link_flags(self) -> list[str]:
        # GCC 12's runtime library has no conversions for __bf16.
        runtime = ["--rtlib=compiler-rt"] if self.triple.startswith("x86_64") else []
        return [*self.compile_flags, "-static", "-fuse-ld=lld", *runtime]


def _has(words: str) -> frozenset[str]:
    return frozenset(words.split())


_X86_64 = _has("__int128 _Float16 __bf16 __float128 ms_abi")
_COMMON = _has("__int128 _Float16")

TARGETS = {
    "x86_64": Target("x86_64-linux-gnu", (), _X86_64),
    "x86_64-avx": Target(
        "x86_64-linux-gnu", ("qemu-x86_64", "-cpu", "max"), _X86_64, ("-mavx",)
    ),
    "x86_64-avx512": Target("x86_64-linux-gnu", None, _X86_64, ("-mavx512f",)),
    "aarch64": Target("aarch64-linux-gnu", ("qemu-aarch64",), _COMMON | {"__bf16"}),
    "riscv64": Target("riscv64-linux-gnu", ("qemu-riscv64",), _COMMON),
    "i386": Target(
        "i686-linux-gnu", ("qemu-i386",), _has("_Float16 __float128"), ("-msse2",), 32
    ),
    "arm": Target("arm-linux-gnueabihf", ("qemu-arm",), _has("_Float16"), (), 32),
    "ppc64le": Target(
        "powerpc64le-linux-gnu",
        ("qemu-ppc64le",),
        _has("__int128 __float128"),
        ("-mfloat128",),
    ),
    "s390x": Target("s390x-linux-gnu", ("qemu-s390x",), _COMMON),
    "s390x-z13": Target("s390x-linux-gnu", ("qemu-s390x",), _COMMON, ("-march=z13",)),
    "win64": Target("x86_64-pc-windows-msvc", None, _COMMON, (), 32),
    "win64-mingw": Target(
        "x86_64-w64-mingw32", None, _COMMON, ("--sysroot=/usr/x86_64-w64-mingw32",), 32
    ),
}


class ToolError(Exception):
    """A compiler, a linker or a program under test failed."""


def run(command: Sequence[Union[str, Path]], stdin: bytes = b"") -> bytes:
    """Run a command that must succeed, and return its output."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, input=stdin, capture_output=True)
    except OSError as error:
        raise ToolError(f"{error}; try utils/install-packages test cross") from error
    if done.returncode:
        message = (done.stdout + done.stderr).decode(errors="replace")
        raise ToolError(
            f"{' '.join(words)}: exit status {done.returncode}\n{message[-2000:]}"
        )
    return done.stdout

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
    # Programs have bare.c in place of a C library.
    is_bare: bool = False

    @property
    def compile_flags(self) -> list[str]:
        return [f"--target={self.triple}", *self.flags]

    @property
    def run_flags(self) -> list[str]:
        """Return the flags for an object that is to run here."""
        if not self.is_bare:
            return self.compile_flags
        # The object format has no bearing on the calling convention.
        is_foreign = "apple" in self.triple or "windows" in self.triple
        triple = self.triple + "-elf" * is_foreign
        plain = ["-fno-stack-protector", "-mno-stack-arg-probe", "-fno-unwind-tables"]
        return [f"--target={triple}", *self.flags, *plain]

    @property
    def link_flags(self) -> list[str]:
        if self.triple.startswith("wasm"):
            return [*self.compile_flags, "-Wl,-z,stack-size=1048576"]
        # GCC 12's runtime library has no conversions for __bf16.
        runtime = ["--rtlib=compiler-rt"] if self.triple.startswith("x86_64") else []
        # The C library for MIPS asks for this.
        stack = ["-Wl,-z,execstack"] if self.triple.startswith("mips") else []
        return [*self.compile_flags, "-static", "-fuse-ld=lld", *runtime, *stack]


def _has(words: str) -> frozenset[str]:
    return frozenset(words.split())


_X86_64 = _has("__int128 _Float16 __bf16 __float128 ms_abi")
_COMMON = _has("__int128 _Float16")

_WASI = ("node", "--no-warnings", "--experimental-wasi-unstable-preview1")
_MIPS = "-fno-pic -mno-abicalls -mno-gpopt"


def _bare(
    triple: str, qemu: str, long_bits: int, features: str = "", flags: str = ""
) -> Target:
    runner = tuple(f"qemu-{qemu}".split())
    return Target(triple, runner, _has(features), tuple(flags.split()), long_bits, True)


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
    "apple-arm64": _bare("arm64-apple-macos14", "aarch64", 64, "__int128 _Float16"),
    "apple-x86_64": _bare("x86_64-apple-macos14", "x86_64 -cpu max", 64, "__int128"),
    # The back end crashes on a _Float16 in a variadic call.
    "arm64-mingw": _bare("aarch64-w64-windows-gnu", "aarch64", 32, "__int128"),
    "cortex-m0": _bare("thumbv6m-none-eabi", "arm", 32),
    "cortex-m4f": _bare("thumbv7em-none-eabihf", "arm", 32, "_Float16"),
    "riscv32": _bare("riscv32-none-elf", "riscv32", 32, flags="-march=rv32imac"),
    "riscv32-d": _bare("riscv32-none-elf", "riscv32", 32, flags="-march=rv32gc"),
    "riscv32-e": _bare("riscv32-none-elf", "riscv32", 32, flags="-march=rv32emc"),
    "loongarch64": _bare(
        "loongarch64-linux-gnu", "loongarch64", 64, "__int128", "-mno-lsx"
    ),
    "mips": Target("mips-linux-gnu", ("qemu-mips",), _has(""), (), 32),
    "mipsel": _bare("mipsel-linux-gnu", "mipsel", 32, flags=_MIPS),
    "mipsn32": _bare("mips64-linux-gnuabin32", "mipsn32", 32, "__int128", _MIPS),
    "mips64": _bare("mips64-linux-gnuabi64", "mips64", 64, "__int128", _MIPS),
    "mips64el": Target(
        "mips64el-linux-gnuabi64", ("qemu-mips64el",), _has("__int128")
    ),
    "wasm32": Target(
        "wasm32-wasi",
        (*_WASI, str(ROOT / "utils/abi/run_wasi.js")),
        _has("__int128"),
        ("--sysroot=/usr", "-Wno-deprecated"),
        32,
    ),
    "bpf": Target("bpfel", None, _has("__int128")),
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

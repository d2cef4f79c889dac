#!/usr/bin/env python3
"""Finds the real C code that the tests, suites and benchmarks compile.

All of it comes from Debian packages. Run as a program, this unpacks GCC's part
into the directory that its argument names.
"""

import fcntl
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build" / "corpus"
STRUT = ROOT / "build" / "bin" / "clang"
STOCK = "clang-22"
DUKTAPE = Path("/usr/share/duktape")

_GCC_ARCHIVE = Path("/usr/src/gcc-12/gcc-12.2.0-dfsg.tar.xz")
_GCC_PARTS = """
    zlib libiberty include config config.guess config.sub config-ml.in install-sh
    mkinstalldirs move-if-change libbacktrace libdecnumber libgo/go/image/testdata
    gcc/testsuite/gcc.c-torture gcc/testsuite/gcc.dg/20030309-1.c
""".split()


def gcc_sources(destination: Path = WORK / "gcc") -> Path:
    """Unpack the parts of GCC's source that are used, once, and return the root."""
    destination.mkdir(parents=True, exist_ok=True)
    with open(destination / ".unpacked", "a+") as stamp:
        # Tests that run side by side wait for the first one.
        fcntl.flock(stamp, fcntl.LOCK_EX)
        stamp.seek(0)
        if stamp.read().split() != _GCC_PARTS:
            subprocess.run(
                ["tar", "xf", str(_GCC_ARCHIVE), "--strip-components=1"]
                + [f"gcc-12.2.0/{part}" for part in _GCC_PARTS],
                cwd=destination,
                check=True,
            )
            stamp.truncate(0)
            stamp.write("\n".join(_GCC_PARTS))
    return destination


if __name__ == "__main__":
    gcc_sources(Path(sys.argv[1]))

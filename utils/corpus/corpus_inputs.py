#!/usr/bin/env python3
"""Finds the real code that the tests, suites and benchmarks compile.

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
GOOGLETEST = Path("/usr/src/googletest")

_GCC_ARCHIVE = Path("/usr/src/gcc-12/gcc-12.2.0-dfsg.tar.xz")
_GCC_PARTS = """
    zlib libiberty include config config.guess config.sub config-ml.in install-sh
    mkinstalldirs move-if-change libbacktrace libdecnumber libgo/go/image/testdata
    gcc/testsuite/gcc.c-torture gcc/testsuite/gcc.dg gcc/testsuite/c-c++-common
    gcc/testsuite/g++.dg gcc/testsuite/g++.old-deja libstdc++-v3/testsuite
""".split()


def unpack(archive: Path, members: list[str], destination: Path) -> Path:
    """Unpack members of an archive without its top folder, once."""
    destination.mkdir(parents=True, exist_ok=True)
    with open(destination / ".unpacked", "a+") as stamp:
        # Tests that run side by side wait for the first one.
        fcntl.flock(stamp, fcntl.LOCK_EX)
        stamp.seek(0)
        if stamp.read().split() != members:
            subprocess.run(
                ["tar", "xf", str(archive), "--strip-components=1", *members],
                cwd=destination,
                check=True,
            )
            stamp.truncate(0)
            stamp.write("\n".join(members))
    return destination


def gcc_sources(destination: Path = WORK / "gcc") -> Path:
    """Unpack the parts of GCC's source that are used, and return the root."""
    return unpack(_GCC_ARCHIVE, [f"gcc-12.2.0/{p}" for p in _GCC_PARTS], destination)


def gcc_tests() -> Path:
    """Return the folder of GCC's tests."""
    return gcc_sources() / "gcc/testsuite"


if __name__ == "__main__":
    gcc_sources(Path(sys.argv[1]))

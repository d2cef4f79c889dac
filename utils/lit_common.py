"""The lit settings that the llvm, mlir and clang suites share."""

import os
import shlex
import sys
from typing import Any

import lit.formats  # type: ignore[import]


def configure(config: Any, suffixes: list[str]) -> None:
    """Put Strut's tools first on the PATH, and define the common substitutions.

    %stock-<tool> is the packaged tool that Strut's is compared with.
    """
    config.test_format = lit.formats.ShTest(execute_external=False)
    config.suffixes = suffixes
    config.excludes = ["Inputs"]
    config.environment["PATH"] = os.pathsep.join(
        [
            os.path.join(config.strut_build_dir, "bin"),
            config.llvm_bin_dir,
            config.environment["PATH"],
        ]
    )
    # Poison freed memory, so that a use of it cannot pass by luck. glibc leaves
    # out the blocks that it caches for a thread, so that cache is turned off.
    config.environment["MALLOC_PERTURB_"] = "165"
    config.environment["GLIBC_TUNABLES"] = "glibc.malloc.tcache_count=0"
    config.substitutions += [
        ("%stock-", shlex.quote(config.llvm_bin_dir + os.sep)),
        ("%llvm-prefix", shlex.quote(os.path.dirname(config.llvm_bin_dir))),
        ("%python", shlex.quote(sys.executable)),
        ("%root", shlex.quote(config.strut_source_dir)),
        ("%build", shlex.quote(config.strut_build_dir)),
    ]

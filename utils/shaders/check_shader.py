#!/usr/bin/env python3
"""Check that a compute shader is valid and computes what its comments expect.

The `// expect:` comments, joined, give the first words of binding 0. A word with
a point or an exponent is a float, and may be off by 0.1%. A `// run-shader:`
comment gives options for the runner.
"""

import argparse
import math
import re
import struct
import sys
import tempfile
from pathlib import Path

from shader_tools import Failure, Tools

LEVELS = ["-Od", "-O1", "-O3"]


def mismatch(expected: str, word: int) -> str:
    """Return `word` as `expected` is written, or nothing if they agree."""
    if re.fullmatch(r"-?\d+|0x[0-9a-f]+", expected):
        return "" if (int(expected, 0) - word) % 2**32 == 0 else str(word)
    (value,) = struct.unpack("f", struct.pack("i", word))
    close = math.isclose(value, float(expected), rel_tol=1e-3, abs_tol=1e-6)
    return "" if close else str(value)


def check(
    tools: Tools, source: Path, flags: list[str], through_ir: bool, scratch: Path
) -> None:
    text = source.read_text()
    expected = [
        (number, word)
        for number, line in enumerate(text.splitlines(), 1)
        for word in line.partition("// expect:")[2].split()
    ]
    if not expected:
        raise Failure(f"{source} expects nothing")
    options = " ".join(re.findall(r"// run-shader: (.*)", text)).split()

    modules = [scratch / f"shader{level}.spv" for level in LEVELS]
    for level, module in zip(LEVELS, modules):
        if through_ir:
            tools.compile_through_ir(source, module, level, *flags)
        else:
            tools.compile(source, module, level, *flags)
    results = tools.dispatch(modules, f"-words={len(expected)}", *options)
    faults = [
        f"{source}:{line}: at {level}, expected {wanted} but got {got}"
        for level, words in zip(LEVELS, results)
        for (line, wanted), word in zip(expected, words, strict=True)
        if (got := mismatch(wanted, int(word)))
    ]
    if faults:
        raise Failure("\n".join(faults))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument(
        "--through-ir",
        action="store_true",
        help="compile with stock CodeGen to upstream's IR text, and that to SPIR-V",
    )
    parser.add_argument("source", type=Path)
    parser.add_argument("flags", nargs=argparse.REMAINDER, help="for the compiler")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            tools = Tools(args.build)
            check(tools, args.source, args.flags, args.through_ir, Path(scratch))
        except Failure as failure:
            sys.exit(str(failure))


if __name__ == "__main__":
    main()

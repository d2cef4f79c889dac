"""The compilations on which the layout of build/bin/clang is trained.

Nothing that utils/benchmark or utils/shaders/benchmark.py compiles is among them.
"""

import subprocess
from pathlib import Path
from typing import Iterator

from corpus_inputs import ROOT, gcc_sources
from suite_support import Word

# One of the compiler's names, and its arguments.
Job = list[Word]

_TRAINING = Path(__file__).with_name("training")
_AARCH64 = "--target=aarch64-linux-gnu"
_THREADS = "-fclangir -fclangir-threads=2"

# Each group is compiled as one file, because every run writes a large profile.
_C_SOURCES = {
    "regex": "libiberty/regex.c",
    "demangle": "libiberty/cp-demangle.c",
    "decimal": "libdecnumber/decNumber.c",
    "dwarf": "libbacktrace/dwarf.c",
    "elf": "libbacktrace/elf.c",
    "utilities": """
        libiberty/md5.c libiberty/hashtab.c libiberty/floatformat.c libiberty/argv.c
        libiberty/sort.c libiberty/splay-tree.c libiberty/concat.c libiberty/crc32.c
        libiberty/simple-object-elf.c""",
}
# Every C input is compiled at -O0 and -O2, and with one of these in turn.
_C_VARIANTS = ["-fclangir -O0 -g", "-fclangir -O2 -g -fPIC", "-O1 -g", "-fclangir -Os"]
_C_EXTRAS = [
    ("decimal", f"{_THREADS} -O2"),
    ("regex", f"{_THREADS} -O2 -g"),
    ("decimal", f"{_THREADS} -O0"),
    ("regex", f"{_THREADS} -O0 -g"),
    ("demangle", f"-fclangir -O2 {_AARCH64}"),
    ("utilities", f"-fclangir -O2 -g {_AARCH64}"),
    ("dwarf", f"-fclangir -O0 -g {_AARCH64}"),
]

# The files of training/, with these flags each.
_CXX_VARIANTS = {
    "classes.cc": [
        "-fclangir -O0 -g",
        "-fclangir -O2",
        f"{_THREADS} -O2 -g",
        f"-fclangir -O0 -g {_AARCH64}",
        "-O0 -g",
    ],
    "templates.cc": [
        "-fclangir -O0 -g",
        "-fclangir -O2",
        f"-fclangir -O2 -g {_AARCH64}",
        "-O2",
    ],
}
_LIBRARY_TESTS = {
    "20_util/variant/run.cc": "-fclangir -O0 -g",
    "25_algorithms/sort/constrained.cc": "-fclangir -O0 -std=c++20",
    "27_io/filesystem/path/construct/range.cc": "-fclangir -O2 -g",
    "28_regex/algorithms/regex_match/ecma/char/backref.cc": f"{_THREADS} -O2",
    "30_threads/async/async.cc": f"-fclangir -O2 {_AARCH64}",
    "std/ranges/adaptors/transform.cc": "-fclangir -O0 -g -std=c++20",
}
_OWN_SOURCES = {
    "llvm/lib/Transforms/LogicalPointer/Promote.cpp": "-fclangir -O2 -fno-exceptions",
    "llvm/lib/Transforms/LogicalPointer/Unroll.cpp": "-fclangir -O0 -g",
}

_SHADERS = {
    "examples/triangle.hlsl": ["-T vs_6_0 -E vertex", "-T ps_6_0 -E pixel"],
    "examples/particles.hlsl": ["-T cs_6_0", "-T cs_6_0 -Od"],
    "clang/test/Shaders/Intrinsics/arithmetic.hlsl": ["-T cs_6_0"],
    "clang/test/Shaders/Intrinsics/matrices.hlsl": ["-T cs_6_0 -Od"],
    "clang/test/Shaders/Language/structs.hlsl": ["-T cs_6_0 -HV 2021"],
    "clang/test/Shaders/Resources/buffers.hlsl": ["-T cs_6_0"],
    "clang/test/Shaders/Resources/textures.hlsl": ["-T cs_6_6"],
}


def _c_job(flags: str, source: Path) -> Job:
    folders = [_TRAINING, gcc_sources() / "include", "/usr/include/csmith"]
    includes = (f"-I{folder}" for folder in folders)
    return ["clang", *flags.split(), "-DHAVE_CONFIG_H", "-w", "-c", *includes, source]


def _cxx_job(flags: str, source: Path, *includes: Word) -> Job:
    return ["clang++", *flags.split(), "-w", "-c", *includes, source]


def _shader_job(flags: str, source: str) -> Job:
    common = "dxc -spirv -Wno-conversion -Wno-vector-conversion -Fo shader.spv"
    return [*common.split(), *flags.split(), ROOT / source]


def c_jobs(scratch: Path) -> Iterator[Job]:
    """Writes their inputs into the folder."""
    for name, parts in _C_SOURCES.items():
        lines = (f'#include "{gcc_sources() / part}"\n' for part in parts.split())
        (scratch / f"{name}.c").write_text("".join(lines))
    csmith = "csmith --seed 4 --max-funcs 4 -o random.c"
    subprocess.run(csmith.split(), cwd=scratch, check=True)
    for index, source in enumerate(
        [_TRAINING / "kernels.c", *sorted(scratch.glob("*.c"))]
    ):
        variant = _C_VARIANTS[index % len(_C_VARIANTS)]
        for flags in ("-fclangir -O0", "-fclangir -O2", variant):
            yield _c_job(flags, source)
    for name, flags in _C_EXTRAS:
        yield _c_job(flags, scratch / f"{name}.c")


def cxx_jobs() -> Iterator[Job]:
    for name, variants in _CXX_VARIANTS.items():
        for flags in variants:
            yield _cxx_job(flags, _TRAINING / name)
    tests = gcc_sources() / "libstdc++-v3/testsuite"
    for name, flags in _LIBRARY_TESTS.items():
        yield _cxx_job(flags, tests / name, f"-I{tests / 'util'}")
    llvm = subprocess.check_output(["llvm-config-22", "--includedir"], text=True)
    folders = [ROOT / "llvm/include", ROOT / "build/llvm/include", llvm.strip()]
    for name, flags in _OWN_SOURCES.items():
        yield _cxx_job(flags, ROOT / name, *(f"-I{folder}" for folder in folders))


def shader_jobs() -> Iterator[Job]:
    for source, variants in _SHADERS.items():
        for flags in variants:
            yield _shader_job(flags, source)


def small_jobs() -> list[Job]:
    """One of each kind, short enough to be traced."""
    libiberty = gcc_sources() / "libiberty"
    return [
        _c_job("-fclangir -O0 -g", libiberty / "hashtab.c"),
        _c_job("-fclangir -O2", libiberty / "concat.c"),
        _c_job(f"-fclangir -O2 {_AARCH64}", libiberty / "concat.c"),
        _cxx_job("-fclangir -O0 -g", ROOT / "examples/shapes.cpp"),
        _shader_job("-T ps_6_0 -E pixel", "examples/triangle.hlsl"),
    ]

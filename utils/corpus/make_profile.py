"""Makes the profile from which BOLT lays out the code of build/bin/clang.

Instrumenting all of the program takes over 20 GB. So perf and Valgrind first find
the functions that compiling C runs, and BOLT counts the branches of those alone.
Nothing that the benchmark compiles is among the training inputs.
"""

import lzma
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Iterator

from corpus_inputs import ROOT, STRUT, WORK, gcc_sources
from suite_support import Word

PROFILE = ROOT / "clang/tools/driver/layout-profile.yaml.xz"
SCRATCH = WORK / "profile"
TRAINING = Path(__file__).with_name("training")

# Each group is compiled as one file, because every run writes a large profile.
SOURCES = {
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
# Every input is compiled at -O0 and -O2, and with one of these in turn.
VARIANTS = ["-fclangir -O0 -g", "-fclangir -O2 -g -fPIC", "-O1 -g", "-fclangir -Os"]


def run(*command: Word) -> str:
    return subprocess.check_output(command, cwd=SCRATCH, text=True)


def write_inputs() -> list[Path]:
    for name, parts in SOURCES.items():
        lines = (f'#include "{gcc_sources() / part}"\n' for part in parts.split())
        (SCRATCH / f"{name}.c").write_text("".join(lines))
    run("csmith", "--seed", "4", "--max-funcs", "4", "-o", "random.c")
    return [TRAINING / "kernels.c", *sorted(SCRATCH.glob("*.c"))]


def common_flags() -> list[str]:
    folders = [TRAINING, gcc_sources() / "include", "/usr/include/csmith"]
    return ["-DHAVE_CONFIG_H", "-w", "-c", *(f"-I{folder}" for folder in folders)]


def training_jobs(compiler: Path, inputs: list[Path]) -> Iterator[list[Word]]:
    for index, source in enumerate(inputs):
        variant = VARIANTS[index % len(VARIANTS)]
        for flags in ("-fclangir -O0", "-fclangir -O2", variant):
            yield [compiler, *flags.split(), *common_flags(), source]


def find_hot_functions(compiler: Path, inputs: list[Path]) -> set[str]:
    jobs = training_jobs(compiler, inputs)
    script = "\n".join(shlex.join(map(str, job)) for job in jobs)
    run(*"perf record -qN -o perf.data -e cpu-clock:u -F 15000 sh -ec".split(), script)
    report = "perf report -qi perf.data --stdio --no-demangle --fields sym --dsos"
    return set(re.findall(r"\[\.\] (\S+)", run(*report.split(), compiler.name)))


def find_routine_functions(compiler: Path) -> set[str]:
    """Trace two small jobs, for what every job runs but too briefly to be sampled.

    Each such function that stayed among the cold code would cost a page fault.
    """
    trace = "valgrind -q --tool=callgrind --demangle=no --callgrind-out-file=trace"
    functions = set()
    for flags, source in (("-O0 -g", "hashtab.c"), ("-O2", "concat.c")):
        job = [str(compiler), "-fclangir", *flags.split(), *common_flags()]
        run(*trace.split(), *job, gcc_sources() / "libiberty" / source)
        text = (SCRATCH / "trace").read_text()
        functions |= set(re.findall(r"fn=\(\d+\) ([\w.$]+)", text))
    return functions


def count_branches(compiler: Path, inputs: list[Path], functions: set[str]) -> None:
    # BOLT numbers the local functions that share a name.
    suffixes = ["", *(f"/{number}" for number in range(1, 9))]
    names = (f"{name}{suffix}\n" for name in functions for suffix in suffixes)
    (SCRATCH / "functions.txt").write_text("".join(names))
    counting = SCRATCH / "clang-counting"
    run(
        *("llvm-bolt-22", compiler, "-o", counting, "--instrument"),
        "--funcs-file-no-regex=functions.txt",
        f"--instrumentation-file={SCRATCH / 'run'}",
        "--instrumentation-file-append-pid",
    )
    print("==> Training", flush=True)
    for job in training_jobs(counting, inputs):
        run(*job)
    run("merge-fdata-22", *SCRATCH.glob("run.*.fdata"), "-o", "merged.fdata")


def store_profile(compiler: Path) -> None:
    """Store it as YAML, whose function hashes tell BOLT what has changed since."""
    run(
        *("llvm-bolt-22", compiler, "-o", "/dev/null", "--no-scan"),
        *("--data=merged.fdata", "-w", "profile.yaml"),
    )
    text = prune((SCRATCH / "profile.yaml").read_text())
    PROFILE.write_bytes(lzma.compress(text.encode()))


def prune(text: str) -> str:
    """Drop the hashes of blocks, which are most of the compressed size."""
    text = re.sub(r"\n {8}hash:.*", "", text)
    text = re.sub(r"(binary-(name|build-id):).*", r"\1 clang", text)
    return re.sub(r": +", ": ", text)


def main() -> None:
    shutil.rmtree(SCRATCH, ignore_errors=True)
    SCRATCH.mkdir(parents=True)
    compiler = Path(shutil.copy(STRUT, SCRATCH))
    inputs = write_inputs()
    print("==> Sampling", flush=True)
    functions = find_hot_functions(compiler, inputs) | find_routine_functions(compiler)
    print(f"==> Instrumenting {len(functions)} functions", flush=True)
    count_branches(compiler, inputs, functions)
    print(f"==> Writing {PROFILE.relative_to(ROOT)}", flush=True)
    store_profile(compiler)
    shutil.rmtree(SCRATCH)


if __name__ == "__main__":
    main()

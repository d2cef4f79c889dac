"""Makes the profile from which BOLT lays out the code of build/bin/clang.

Instrumenting all of the program takes over 20 GB. So perf and Valgrind first find
the functions that the training jobs run, and BOLT counts the branches of those alone.
"""

import lzma
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Iterable, Sequence

import training_jobs
from corpus_inputs import ROOT, STRUT, WORK
from suite_support import Word
from training_jobs import Job

PROFILE = ROOT / "clang/tools/driver/layout-profile.yaml.xz"
SCRATCH = WORK / "profile"

# How often each language's counts go into the profile. The C++ jobs take twice as
# long as the C ones, and would otherwise decide the code that both run.
WEIGHTS = {"C": 2, "C++": 1, "HLSL": 4}


def run(*command: Word) -> str:
    return subprocess.check_output(command, cwd=SCRATCH, text=True)


def name_compiler(folder: str) -> Path:
    """Make a folder with the compiler's other names, and return its place there."""
    (SCRATCH / folder).mkdir()
    for name in "clang++", "dxc":
        (SCRATCH / folder / name).symlink_to("clang")
    return SCRATCH / folder / "clang"


def run_jobs(
    compiler: Path, jobs: Iterable[Job], around: str = "", before: str = ""
) -> None:
    """Run them on every core, with one tool `around` them all or `before` each."""
    commands = (
        shlex.join(map(str, [*before.split(), compiler.parent / name, *arguments]))
        for name, *arguments in jobs
    )
    xargs = f"xargs -0 -n 1 -P {os.cpu_count()} sh -c"
    subprocess.run(
        [*around.split(), *xargs.split()],
        input="\0".join(commands).encode(),
        cwd=SCRATCH,
        check=True,
    )


def find_hot_functions(compiler: Path, jobs: Iterable[Job]) -> set[str]:
    record = "perf record -qN -o perf.data -e cpu-clock:u -F 15000"
    run_jobs(compiler, jobs, around=record)
    report = "perf report -qi perf.data --stdio --no-demangle --fields sym --dsos"
    return set(re.findall(r"\[\.\] (\S+)", run(*report.split(), compiler.name)))


def find_routine_functions(compiler: Path) -> set[str]:
    """Trace some small jobs, for what every job runs but too briefly to be sampled.

    Each such function that stayed among the cold code would cost a page fault.
    """
    trace = "valgrind -q --tool=callgrind --demangle=no --callgrind-out-file=trace.%p"
    run_jobs(compiler, training_jobs.small_jobs(), before=trace)
    text = "".join(path.read_text() for path in SCRATCH.glob("trace.*"))
    return set(re.findall(r"fn=\(\d+\) ([\w.$]+)", text))


def instrument(compiler: Path, functions: set[str]) -> Path:
    # BOLT numbers the local functions that share a name.
    suffixes = ["", *(f"/{number}" for number in range(1, 9))]
    names = (f"{name}{suffix}\n" for name in functions for suffix in suffixes)
    (SCRATCH / "functions.txt").write_text("".join(names))
    counting = name_compiler("counting")
    run(
        *("llvm-bolt-22", compiler, "-o", counting, "--instrument"),
        "--funcs-file-no-regex=functions.txt",
        f"--instrumentation-file={SCRATCH / 'run'}",
        "--instrumentation-file-append-pid",
    )
    return counting


def count_branches(counting: Path, jobs: dict[str, Sequence[Job]]) -> None:
    weighted = []
    for language, own_jobs in jobs.items():
        print(f"==> Training on {language}", flush=True)
        run_jobs(counting, own_jobs)
        counts = list(SCRATCH.glob("run.*.fdata"))
        run("merge-fdata-22", *counts, "-o", f"{language}.fdata")
        for path in counts:
            path.unlink()
        weighted += [f"{language}.fdata"] * WEIGHTS[language]
    run("merge-fdata-22", *weighted, "-o", "merged.fdata")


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
    compiler = Path(shutil.copy(STRUT, name_compiler("plain")))
    jobs: dict[str, Sequence[Job]] = {
        "C": list(training_jobs.c_jobs(SCRATCH)),
        "C++": list(training_jobs.cxx_jobs()),
        "HLSL": list(training_jobs.shader_jobs()),
    }
    print("==> Sampling", flush=True)
    every_job = (job for own_jobs in jobs.values() for job in own_jobs)
    functions = find_hot_functions(compiler, every_job)
    functions |= find_routine_functions(compiler)
    print(f"==> Instrumenting {len(functions)} functions", flush=True)
    count_branches(instrument(compiler, functions), jobs)
    print(f"==> Writing {PROFILE.relative_to(ROOT)}", flush=True)
    store_profile(compiler)
    shutil.rmtree(SCRATCH)


if __name__ == "__main__":
    main()

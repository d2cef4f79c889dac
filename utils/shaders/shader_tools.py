"""Compiles, validates and runs shaders, for the tests and the benchmark."""

import re
import subprocess
from pathlib import Path
from typing import Sequence, Union

Command = Sequence[Union[str, Path]]
Buffers = dict[int, list[str]]  # The words of each binding.


class Failure(Exception):
    """A tool failed, or a shader computed the wrong values."""


def run(command: Command, patience: int = 30) -> str:
    """Return what `command` prints. After `patience` seconds it is taken to hang."""
    words = " ".join(str(word)[:120] for word in command)
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=patience)
    except subprocess.TimeoutExpired:
        raise Failure(f"{words}: no end after {patience} s") from None
    if done.returncode != 0:
        raise Failure(f"{words}: status {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout


class Tools:
    def __init__(self, build: Path) -> None:
        self.bin = build / "bin"
        # install-validator adds the second, which is stricter.
        newer = build / "spirv-tools/bin/spirv-val"
        self.validators = [Path("spirv-val"), *([newer] if newer.exists() else [])]

    def compile_command(self, source: Path, output: Path, *flags: str) -> Command:
        common = ["-spirv", "-fexperimental-logical-pointer", "-Wno-conversion"]
        profile = [] if "-T" in flags else ["-T", "cs_6_0"]
        files: Command = [source, "-Fo", output]
        return [self.bin / "clang-dxc", *common, *profile, *flags, *files]

    def compile(self, source: Path, output: Path, *flags: str) -> None:
        """Compile a shader, and have each validator accept it."""
        run(self.compile_command(source, output, *flags))
        self.validate(output, *flags)

    def compile_through_ir(
        self, source: Path, output: Path, level: str, *flags: str
    ) -> None:
        """The same by way of the IR text that stock CodeGen gives."""
        text = output.with_suffix(".ll")
        run([*self.compile_command(source, output, *flags)[:-2], "-fcgl", "-Fc", text])
        target = "--target=spirv1.6-unknown-vulkan1.3-compute"
        level = level.replace("-Od", "-O0")
        run([self.bin / "clang", target, level, "-c", text, "-o", output])
        self.validate(output, *flags)

    def validate(self, output: Path, *flags: str) -> None:
        layout = ["--scalar-block-layout"] if "-fvk-use-dx-layout" in flags else []
        for validator in self.validators:
            run([validator, "--target-env", "vulkan1.3", *layout, output])

    def execute(self, modules: Sequence[Path], *flags: str) -> list[Buffers]:
        """Run modules on lavapipe, and return the writable buffers of each."""
        runner: Command = [self.bin / "run-shader", "-device=llvmpipe", *flags]
        printed = run([*runner, *modules], patience=120 + len(modules))
        results: list[Buffers] = []
        for binding, words in re.findall(r"^binding (\d+): (.*)", printed, re.M):
            if binding == "0":
                results.append({})
            if results:
                results[-1][int(binding)] = words.split()
        if len(results) != len(modules):
            raise Failure(f"a shader writes nothing to binding 0:\n{printed}")
        return results

    def dispatch(self, modules: Sequence[Path], *flags: str) -> list[list[str]]:
        """Run modules on lavapipe, and return the words of each one's binding 0."""
        return [buffers[0] for buffers in self.execute(modules, *flags)]


def glslang_command(
    source: Path, output: Path, stage: str = "comp", entry: str = "main"
) -> Command:
    flags = ["-D", "-V", "-S", stage, "-e", entry]
    return ["glslangValidator", *flags, source, "-o", output]

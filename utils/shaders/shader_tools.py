"""Compiles, validates and runs shaders, for the tests and the benchmark."""

import subprocess
from pathlib import Path
from typing import Sequence, Union

Command = Sequence[Union[str, Path]]


class Failure(Exception):
    """A tool failed, or a shader computed the wrong values."""


def run(command: Command) -> str:
    """Return what `command` prints."""
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        words = " ".join(map(str, command))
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
        layout = ["--scalar-block-layout"] if "-fvk-use-dx-layout" in flags else []
        for validator in self.validators:
            run([validator, "--target-env", "vulkan1.3", *layout, output])

    def dispatch(self, modules: Sequence[Path], *flags: str) -> list[list[str]]:
        """Run modules on lavapipe, and return the words of each one's binding 0."""
        printed = run([self.bin / "run-shader", "-device=llvmpipe", *flags, *modules])
        prefix = "binding 0: "
        lines = [line for line in printed.splitlines() if line.startswith(prefix)]
        if len(lines) != len(modules):
            raise Failure(f"a shader writes nothing to binding 0:\n{printed}")
        return [line.removeprefix(prefix).split() for line in lines]

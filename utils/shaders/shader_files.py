"""Finds shaders in folders and lists, and guesses the stage of each."""

import re
from pathlib import Path
from typing import Iterable, Iterator, NamedTuple, Optional

ROOT = Path(__file__).resolve().parents[2]
# By glslang's names for the stages, which also serve as file extensions.
PROFILES = {"vert": "vs", "frag": "ps", "comp": "cs"}
OTHER_STAGES = r"\[(maxvertexcount|domain|outputtopology)\b|\bDispatchMesh\b"


class ShaderFile(NamedTuple):
    path: Path
    stage: str
    entry: str = "main"

    def flags(self) -> list[str]:
        return ["-T", f"{PROFILES[self.stage]}_6_6", "-E", self.entry]


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def stage_by_name(path: Path) -> Optional[str]:
    for stage, prefix in PROFILES.items():
        ending = rf"({prefix.upper()}|[._-]({prefix}|{stage}))\.hlsl$|\.{stage}$"
        if re.search(ending, path.name):
            return stage
    return None


def guess(path: Path) -> list[ShaderFile]:
    """The entry points of a file: by its name, the commands in it, or its code."""
    if stage := stage_by_name(path):
        return [ShaderFile(path, stage)]
    text, stages = read(path), {prefix: stage for stage, prefix in PROFILES.items()}
    commands = re.findall(r"-T ([vpc]s)_\d_\d(?: -E (\w+))?", text)
    found = [ShaderFile(path, stages[p], entry or "main") for p, entry in commands]
    if found or re.search(OTHER_STAGES, text) or not re.search(r"\bmain\s*\(", text):
        return list(dict.fromkeys(found))
    if "numthreads" in text:
        return [ShaderFile(path, "comp")]
    is_pixel = re.search(r"SV_(Target|Depth)", text, re.IGNORECASE)
    return [ShaderFile(path, "frag" if is_pixel else "vert")]


def find_shaders(paths: Iterable[Path]) -> Iterator[ShaderFile]:
    """Each path is a shader, a folder to search, or a `.txt` with a path a line."""
    suffixes = [".hlsl", *(f".{stage}" for stage in PROFILES)]
    for path in paths:
        if path.is_dir():
            files = [file for file in path.rglob("*") if file.suffix in suffixes]
            yield from find_shaders(sorted(filter(Path.is_file, files)))
        elif path.suffix == ".txt":
            lines = filter(None, read(path).splitlines())
            yield from find_shaders(path.parent / line for line in lines)
        else:
            yield from guess(path)

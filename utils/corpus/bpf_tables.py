#!/usr/bin/env python3
"""Print a BPF object's BTF and CO-RE relocations, as two compilers can agree on.

Types are spelt out in place of their numbers, and the lines are sorted.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, Iterator

_BPFTOOL = "/usr/sbin/bpftool"
_FUNCTION = re.compile(r"[0-9a-f]+ <(.*)>:")
_RELOCATION = re.compile(r"CO-RE (<\w+>) \[\d+\] (.*)")


def _read_types(path: Path) -> Iterator[str]:
    dump = subprocess.check_output([_BPFTOOL, "-j", "btf", "dump", "file", path])
    types = {entry.pop("id"): entry for entry in json.loads(dump)["types"]}
    for entry in types.values():
        # Static variables of one name are told apart by a number.
        entry["name"] = re.sub(r"[.]\d+$", "", entry["name"])

    def refer(number: int) -> str:
        if not number:
            return "void"
        entry = types[number]
        is_anonymous = entry["name"] == "(anon)"
        return describe(entry) if is_anonymous else f"{entry['kind']} {entry['name']}"

    def spell(key: str, value: Any) -> str:
        if key.endswith("type_id"):
            return f"({refer(value)})"
        if not isinstance(value, list):
            return f"{key}={value}"
        if key == "vars":
            # The order of a section's variables is the compiler's choice.
            items = sorted(f"{refer(v['type_id'])} size={v['size']}" for v in value)
        else:
            items = [describe(item) for item in value]
        return "{" + ", ".join(items) + "}"

    def describe(entry: dict[str, Any]) -> str:
        return " ".join(
            value if key in ("kind", "name") else spell(key, value)
            for key, value in entry.items()
        )

    return map(describe, types.values())


def _read_relocations(path: Path) -> Iterator[str]:
    code = subprocess.check_output(["llvm-objdump-22", "-dr", path], text=True)
    function = ""
    for line in code.splitlines():
        if label := _FUNCTION.fullmatch(line):
            function = label[1]
        elif relocation := _RELOCATION.search(line):
            text = re.sub(r"<anon \d+>", "<anon>", relocation[2])
            yield f"{function}: {relocation[1]} {text}"


def read_tables(path: Path) -> list[str]:
    """The optimiser may copy a relocation, so equal ones count once."""
    return sorted(_read_types(path)) + sorted(set(_read_relocations(path)))


if __name__ == "__main__":
    print("\n".join(read_tables(Path(sys.argv[1]))))

#!/usr/bin/env python3
"""Generates docs/cir-reference.md from the CIR dialect's TableGen files.

With --examples it prints the reference's examples instead, as modules for
`cir-opt --split-input-file`.
"""

import argparse
import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any, Iterator

INCLUDE = Path(__file__).resolve().parent.parent / "clang" / "include"
Record = dict[str, Any]

# Each file of op definitions is a section.
SECTIONS = {
    "CIRSymbolOps.td": "Functions, globals and calls",
    "CIRControlFlowOps.td": "Control flow",
    "CIRMemoryOps.td": "Memory and aggregates",
    "CIRValueOps.td": "Values",
    "CIRAtomicOps.td": "Atomics",
    "CIRBuiltinOps.td": "Builtins and inline assembly",
    "CIRClassOps.td": "Classes",
    "CIRCoroutineOps.td": "Coroutines",
    "CIRExceptionOps.td": "Exceptions",
    "CIRVersion1Ops.td": "Ops of version 1, which reading replaces",
}

# What the examples can refer to.
ALIASES = """\
!s8i = !cir.int<s, 8>
!s16i = !cir.int<s, 16>
!s32i = !cir.int<s, 32>
!s64i = !cir.int<s, 64>
!u8i = !cir.int<u, 8>
!u16i = !cir.int<u, 16>
!u32i = !cir.int<u, 32>
!u64i = !cir.int<u, 64>
!void = !cir.void
!rec_Pair = !cir.struct<"Pair" {!s32i, !s32i}>
!table = !cir.array<!cir.ptr<!u8i> x 4>
!v2 = !cir.vector<2 x !s32i>
#bfi_mode = #cir.bitfield_info<name = "mode", storage_type = !s32i, size = 3,
                               offset = 9, is_signed = false>
"""
SYMBOLS = """\
cir.global external @counter = #cir.int<0> : !s32i
cir.global "private" external @vtable : !cir.struct<{!table}>
cir.func private @callee(!s32i) -> !s32i
cir.func private @__gxx_personality_v0(...) -> !s32i
"""
VALUES = {
    "int": "!s32i",
    "size": "!u64i",
    "bool": "!cir.bool",
    "real": "!cir.double",
    "complex": "!cir.complex<!cir.double>",
    "vector": "!v2",
    "pair": "!rec_Pair",
    "ptr": "!cir.ptr<!s32i>",
    "void_ptr": "!cir.ptr<!void>",
    "pair_ptr": "!cir.ptr<!rec_Pair>",
    "array_ptr": "!cir.ptr<!cir.array<!s32i x 4>>",
    "complex_ptr": "!cir.ptr<!cir.complex<!cir.double>>",
    "vptr": "!cir.vptr",
    "member": "!cir.data_member<!s32i in !rec_Pair>",
    "method": "!cir.method<!cir.func<()> in !rec_Pair>",
}
SLOT = '%slot = cir.alloca !s32i, !cir.ptr<!s32i>, ["slot"] {alignment = 4 : i64}'


class Dialect:
    """The records of the dialect's TableGen files."""

    def __init__(self, llvm_config: str) -> None:
        bin_dir, include_dir = subprocess.check_output(
            [llvm_config, "--bindir", "--includedir"], text=True
        ).splitlines()
        source = INCLUDE / "clang/CIR/Dialect/IR/CIROps.td"
        tblgen = [f"{bin_dir}/llvm-tblgen", "--dump-json", str(source)]
        self.records: dict[str, Any] = json.loads(
            subprocess.check_output(tblgen + [f"-I{INCLUDE}", f"-I{include_dir}"])
        )

    def find(self, base: str, key: str) -> list[Record]:
        names = self.records["!instanceof"][base]
        found = [self.records[name] for name in names if name.startswith("CIR_")]
        return sorted(found, key=lambda record: str(record[key]))

    def describe(self, constraint: Record) -> str:
        """Says what an operand, attribute or result may be."""
        record = self.records[constraint["def"]]
        if record.get("constraint"):
            return self.describe(record["constraint"])
        if record.get("baseAttr") and "EnumInfo" not in record["!superclasses"]:
            return self.describe(record["baseAttr"])
        if "enumerants" in record:
            cases = (self.records[case["def"]] for case in record["enumerants"])
            return ", ".join(f"`{case['str']}`" for case in cases)
        return str(record["summary"]).replace("unit attribute", "flag")


def capitalize(summary: str) -> str:
    return summary[:1].upper() + summary[1:]


def split_description(record: Record) -> tuple[str, str]:
    """Returns a record's prose, and the example that an op has after it."""
    prose, _, example = record["description"].partition("```mlir\n")
    return textwrap.dedent(prose).strip(), example.removesuffix("\n```\n")


def document(dialect: Dialect, title: str, record: Record) -> Iterator[str]:
    prose, example = split_description(record)
    yield f"### `{title}`"
    if record["summary"]:
        yield capitalize(record["summary"]) + "."
    if prose:
        yield prose
    if not example:
        return
    yield f"```mlir\n{example}\n```"
    rows = [
        f"| `{name}`{role} | {dialect.describe(constraint)} |"
        for field, role in (("arguments", ""), ("results", " (result)"))
        for constraint, name in record[field]["args"]
    ]
    if rows:
        yield "\n".join(["| Name | Holds |", "|---|---|"] + rows)


def write_reference(dialect: Dialect) -> Iterator[str]:
    yield "# CIR reference"
    yield (
        "`utils/op_reference.py > docs/cir-reference.md` generates this page from\n"
        "the dialect's `.td` files. [cir.md](cir.md) has the passes and the tools."
    )
    kinds = [("Types", "TypeDef", "!"), ("Attributes", "AttrDef", "#")]
    for title, base, sigil in kinds:
        yield f"## {title}"
        for record in dialect.find(base, "mnemonic"):
            yield from document(dialect, f"{sigil}cir.{record['mnemonic']}", record)

    yield "## Names in the examples of ops"
    values = "".join(f"// %{name} : {type_}\n" for name, type_ in VALUES.items())
    yield f"```mlir\n{ALIASES}{SYMBOLS}{values}{SLOT}\n```"
    ops = dialect.find("CIR_Op", "opName")
    titles = [SECTIONS[op["!locs"][0].partition(":")[0]] for op in ops]
    for section in SECTIONS.values():
        yield f"## {section}"
        for op, title in zip(ops, titles):
            if title == section:
                yield from document(dialect, f"cir.{op['opName']}", op)


def write_op_example(op: Record) -> str:
    example = split_description(op)[1]
    if op["opName"] in ("func", "global"):
        return example
    last_line = example.splitlines()[-1]
    if not re.match(r"cir\.(return|unreachable|trap|(indirect_)?goto)\b", last_line):
        example += "\ncir.return"
    # The values are loaded, so that the signature needs no classification.
    lines = [SLOT]
    for name, type_ in VALUES.items():
        if re.search(rf"%{name}\b", example):
            pointer = f"!cir.ptr<{type_}>"
            lines += [
                f"%{name}.in = cir.cast bitcast %in : !cir.ptr<!void> -> {pointer}",
                f"%{name} = cir.load %{name}.in : {pointer}, {type_}",
            ]
    head = "cir.func @example(%in: !cir.ptr<!void>, ...)"
    if "cir.try {" in example:
        head += " personality(@__gxx_personality_v0)"
    return SYMBOLS + "\n".join([head + " {", *lines, example, "}"])


def write_examples(dialect: Dialect) -> Iterator[str]:
    for op in dialect.find("CIR_Op", "opName"):
        yield ALIASES + write_op_example(op)
    for base in ("TypeDef", "AttrDef"):
        for record in dialect.find(base, "mnemonic"):
            for text in re.findall(r"`([!#]cir\.[^`]*)`", record["description"]):
                yield f"{ALIASES}module attributes {{test.example = {text}}} {{}}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", action="store_true", help="print the examples")
    parser.add_argument("--llvm-config", default="llvm-config-22", metavar="PROGRAM")
    args = parser.parse_args()
    dialect = Dialect(args.llvm_config)
    if args.examples:
        sys.stdout.write("\n// -----\n".join(write_examples(dialect)) + "\n")
    else:
        sys.stdout.write("\n\n".join(write_reference(dialect)) + "\n")


if __name__ == "__main__":
    main()

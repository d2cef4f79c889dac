"""Prints an object's DWARF entries in a form that two compilers can agree on.

Addresses and offsets are dropped. The entries of the unit are sorted, and so are
typedefs at any depth.
"""

import re
import subprocess
import sys

VALUE_VARIES = re.compile(r"DW_AT_(location|\w*_pc|\w*_base|ranges|\w*dwo_id)\b")
# Where the code lies decides the form of these.
IGNORED = re.compile(r"DW_AT_(low_pc|high_pc|ranges|rnglists_base|loclists_base)|NULL")

dump = subprocess.check_output(["llvm-dwarfdump", sys.argv[1]], text=True)
entries, typedefs = [], []
for line in dump.splitlines():
    line = re.sub(r"0x[0-9a-f]{8}\b:?", "", line)
    if "DW_AT_" not in line and "DW_TAG_" not in line or IGNORED.search(line):
        continue
    if "DW_TAG_" in line:
        current = typedefs if "DW_TAG_typedef" in line else entries
        if current is typedefs or re.match(r" {1,3}DW_TAG_", line):
            current.append("")
    varies = VALUE_VARIES.search(line)
    current[-1] += (line[: varies.end()] if varies else line) + "\n"
assert len(entries) > 1, "the object has no debug information"
print("".join(sorted(entries + typedefs)))

"""Checks that the CIR on standard input is the file named, as it was written.

Comments, white space, the order of aliases and the names of values and blocks
may differ.
"""

import difflib
import re
import sys


def normalize(text):
    text = re.sub(r"(^|\s)//.*", "", text)
    aliases = re.findall(r"^[!#]\w+ = .*$", text, re.M)
    text = re.sub(r"^[!#]\w+ = .*$", "", text, flags=re.M)
    text = re.sub(r"([%^])\w+", r"\1", text)
    return sorted(aliases) + re.sub(r"\s+", "", text).replace("cir.", "\ncir.").split()


printed = sys.stdin.read()
if not printed:
    sys.exit("nothing was printed")
with open(sys.argv[1]) as written:
    changes = difflib.unified_diff(
        normalize(written.read()), normalize(printed), lineterm=""
    )
sys.exit("\n".join(changes) or 0)

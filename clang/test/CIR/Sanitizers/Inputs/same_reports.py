"""Builds and runs a program with stock Clang and through CIR, and prints its output.

Fails unless the two runs agree in output and exit status, addresses apart.
"""

import difflib
import re
import subprocess
import sys

stock, source, program, *flags = sys.argv[1:]


def get_reports(*compiler):
    subprocess.run([*compiler, "-w", *flags, source, "-o", program], check=True)
    run = subprocess.run(
        program, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    # A note shows the bytes near a pointer, which include other addresses.
    text = re.sub(r"^( +[0-9a-f]{2})+ *\n *\^ *\n", "", run.stdout, flags=re.M)
    text = re.sub(r"0x[0-9a-f]{5,}|==\d+==", "", text)
    return f"{text}status {run.returncode}\n".splitlines(keepends=True)


expected = get_reports(stock)
actual = get_reports("clang", "-fclangir", "-fverify-intermediate-code")
if actual != expected:
    sys.exit("".join(difflib.unified_diff(expected, actual, "stock", "CIR", n=0)))
sys.stdout.writelines(actual)

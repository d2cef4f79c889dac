"""Runs a compiler under a jobserver, and says how many units it worked on at once.

Usage: with_jobserver.py pipe|fifo|closed <tokens> <time trace> <command...>
"""

import json
import os
import subprocess
import sys

kind, tokens, trace, *command = sys.argv[1:]
if kind == "fifo":
    os.mkfifo("jobs")
    reader = writer = os.open("jobs", os.O_RDWR)
    address = f"fifo:{os.path.abspath('jobs')}"
else:
    reader, writer = os.pipe()
    address = f"{reader},{writer}"
os.write(writer, b"+" * int(tokens))
subprocess.run(
    command,
    env={**os.environ, "MAKEFLAGS": f" -j --jobserver-auth={address}"},
    pass_fds=(reader, writer) if kind == "pipe" else (),
    check=True,
)
if kind == "fifo":
    os.unlink("jobs")
assert os.get_blocking(reader), "the compiler has changed the pipe's mode"
os.write(writer, b"!")
left = len(os.read(reader, 100)) - 1

with open(trace) as file:
    units = [e for e in json.load(file)["traceEvents"] if e["name"] == "Backend"]
most = max(
    sum(other["ts"] <= unit["ts"] < other["ts"] + other["dur"] for other in units)
    for unit in units
)
print(f"tokens left: {left}, units at once: {most}")

"""Runs a tool, and aborts it while it is reading its input or writing its output.

`logging` is writing to standard error; the end of that is passed on.

The signal goes to the thread that does the work, as that of a real fault would.
Usage: abort_tool.py reading|writing|logging command...
"""

import ctypes
import os
import signal
import sys
from subprocess import PIPE, Popen

log = PIPE if sys.argv[1] == "logging" else None
tool = Popen(sys.argv[2:], stdin=PIPE, stdout=PIPE, stderr=log)
if sys.argv[1] == "reading":
    # More than a pipe holds, so this returns only once the tool has started.
    tool.stdin.write(b" " * (1 << 18))
    tool.stdin.flush()
else:
    (tool.stderr or tool.stdout).read(1)

# Linux lists the threads in the order of their creation.
worker = int(os.listdir(f"/proc/{tool.pid}/task")[-1])
ctypes.CDLL(None).tgkill(tool.pid, worker, signal.SIGABRT)
sys.stderr.buffer.write((tool.communicate()[1] or b"")[-4096:])
sys.exit("the tool succeeded" if tool.returncode == 0 else 0)

"""Runs a command while two distccd workers serve a copy of clang on loopback.

Usage: with_distcc_workers.py <clang> <command>...

The command finds the workers in DISTCC_HOSTS, and distcc may not compile locally
in their place. They write worker-1.log and worker-2.log in the current folder.
"""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Iterator

LOOPBACK = "127.0.0.1"


def install(clang: str, home: Path) -> None:
    """Copy clang, since root's workers run as a user who may not see the build."""
    os.umask(0o022)
    home.chmod(0o755)
    shutil.copyfile(clang, home / "clang")
    (home / "clang").chmod(0o755)
    (home / "clang++").symlink_to("clang")
    (home / "compilers").write_text(f"{home}/clang\n{home}/clang++\n")
    (home / "tmp").mkdir()
    (home / "tmp").chmod(0o1777)


def wait_until_listening(daemon: "subprocess.Popen[bytes]", port: int) -> None:
    while daemon.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex((LOOPBACK, port)) == 0:
                return
        time.sleep(0.02)
    sys.exit(f"distccd exited with {daemon.returncode}; see its log")


@contextlib.contextmanager
def worker(home: Path, log_name: str) -> Iterator[str]:
    """Start a worker, and give its address."""
    with socket.socket() as reserved, open(log_name, "w") as log:
        # While this is bound and does not listen, the port is given to nobody
        # else, but distccd can bind it too.
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind((LOOPBACK, 0))
        port = reserved.getsockname()[1]
        daemon = subprocess.Popen(
            f"""distccd --daemon --no-detach --jobs 1 --verbose --log-stderr
                --listen {LOOPBACK} --allow {LOOPBACK} --port {port}""".split(),
            env={
                **os.environ,
                "DISTCC_CMDLIST": str(home / "compilers"),
                "TMPDIR": str(home / "tmp"),
            },
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            wait_until_listening(daemon, port)
            yield f"{LOOPBACK}:{port}"
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(daemon.pid, signal.SIGKILL)
            daemon.wait()


def main() -> int:
    clang, *command = sys.argv[1:]
    # Unwind, so that the workers are stopped.
    for number in signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, lambda *_: sys.exit("terminated"))
    # Other users cannot enter the temporary folder that lit gives.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        home = Path(folder)
        install(clang, home)
        with worker(home, "worker-1.log") as one, worker(home, "worker-2.log") as two:
            settings = {
                "DISTCC_HOSTS": f"{one} {two}",
                "DISTCC_FALLBACK": "0",
                "DISTCC_DIR": folder,
            }
            return subprocess.call(command, env={**os.environ, **settings})


if __name__ == "__main__":
    sys.exit(main())

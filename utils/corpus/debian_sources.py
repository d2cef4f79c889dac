"""Gets the sources of programs that Debian has in no binary package.

apt runs with lists of its own, so this needs neither root nor a `deb-src` line.
"""

import subprocess
import threading
from pathlib import Path

from corpus_inputs import WORK

_FOLDER = WORK / "debian-sources"
_RELEASE = "bookworm"
_LOCK = threading.Lock()


def _download(package: str) -> None:
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian"]
    archives = subprocess.check_output([*query, f"Codename: {_RELEASE}"], text=True)
    if not archives:
        raise LookupError(f"apt has no lists for {_RELEASE}; run apt-get update")
    (_FOLDER / "lists/partial").mkdir(parents=True, exist_ok=True)
    sources = _FOLDER / "sources.list"
    sources.write_text(f"deb-src {archives.split()[0]} {_RELEASE} main\n")
    apt = ["apt-get", "-qq", "-o", f"Dir::Etc::SourceList={sources}"]
    apt += ["-o", "Dir::Etc::SourceParts=-", "-o", f"Dir::Cache={_FOLDER}"]
    apt += ["-o", f"Dir::State::Lists={_FOLDER / 'lists'}"]
    for action in ["update"], ["source", "--download-only", package]:
        subprocess.run([*apt, *action], cwd=_FOLDER, check=True)


def unpack_source_package(package: str, destination: Path) -> None:
    """Unpack the upstream release without its top folder, downloading it once."""
    pattern = f"{package}_*.orig.tar.?z"
    with _LOCK:
        if not any(_FOLDER.glob(pattern)):
            _download(package)
    tar = ["tar", "xf", str(max(_FOLDER.glob(pattern))), "--strip-components=1"]
    subprocess.run(tar, cwd=destination, check=True)

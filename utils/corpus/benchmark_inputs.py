"""The code that the benchmark compiles, and the programs that it runs."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Sequence

from corpus_inputs import DUKTAPE, GOOGLETEST, gcc_sources
from suite_support import Word

_DRIVERS = Path(__file__).with_name("workloads")
_USERS = Path(__file__).with_name("compile_time")
_ZLIB = gcc_sources() / "zlib"
_IMAGES = gcc_sources() / "libgo/go/image/testdata"


@dataclass(frozen=True)
class Unit:
    """A translation unit."""

    source: Path
    flags: tuple[str, ...] = ()

    @property
    def language(self) -> str:
        return "c++" if self.source.suffix in (".cc", ".cpp") else "c"


def _stb(name: str) -> Unit:
    define = f"-DSTB_{name.upper()}_IMPLEMENTATION"
    return Unit(Path(f"/usr/include/stb/stb_{name}.h"), (define,))


LIBRARIES = {
    "Duktape": [Unit(DUKTAPE / "duktape.c")],
    "zlib": [
        Unit(source, ("-DHAVE_UNISTD_H",))
        for source in sorted(_ZLIB.glob("*.c"))
        if source.stem not in ("example", "minigzip")
    ],
    "stb": [_stb(name) for name in ("image", "image_write", "sprintf", "truetype")],
}
_GOOGLETEST_FLAGS = tuple(
    f"-I{GOOGLETEST / part / folder}"
    for part in ("googletest", "googlemock")
    for folder in ("", "include")
)
CXX_LIBRARIES = {
    "GoogleTest": [Unit(_USERS / "googletest.cc", _GOOGLETEST_FLAGS)],
    "JSON": [Unit(_USERS / "json.cc")],
    "Eigen": [Unit(_USERS / "eigen.cc", ("-I/usr/include/eigen3",))],
}
_XXHASH = Unit(
    Path("/usr/include/xxhash.h"), ("-DXXH_STATIC_LINKING_ONLY", "-DXXH_IMPLEMENTATION")
)


@dataclass(frozen=True)
class Workload:
    name: str
    units: Sequence[Unit]
    arguments: Sequence[Word]
    # The most that its run time should be, as a ratio to stock's.
    goal: float = 1.03


def _workload(
    name: str, driver: str, library: Sequence[Unit], *arguments: Word
) -> Workload:
    main = Unit(_DRIVERS / f"{driver}.c", (f"-I{DUKTAPE}", f"-I{_ZLIB}"))
    return Workload(name, [main, *library], arguments)


CXX_WORKLOADS = [
    Workload(f"{name} (C++)", [Unit(_DRIVERS / f"{driver}.cpp")], [rounds])
    for name, driver, rounds in (
        ("containers and algorithms", "containers", "8"),
        ("virtual calls", "dispatch", "3000"),
        ("exceptions", "exceptions", "200000"),
    )
]


def workloads() -> list[Workload]:
    text, script = DUKTAPE / "duktape.c", _DRIVERS / "interpreter.js"
    jpegs = [_IMAGES / f"video-001{kind}.jpeg" for kind in ("", ".progressive")]
    png = _IMAGES / "video-001.png"
    duktape, zlib, stb = LIBRARIES.values()
    return [
        _workload("interpreter (Duktape)", "interpreter", duktape, "4", script),
        _workload("deflate (zlib)", "compression", zlib, "1", text),
        _workload("inflate (zlib)", "compression", zlib, "30", text),
        _workload("JPEG decoding (stb)", "images", stb, "150", *jpegs),
        _workload("PNG decoding (stb)", "images", stb, "400", png),
        _workload("formatting (stb)", "formatting", stb, "600000"),
        _workload("hashing (xxHash)", "hashing", [_XXHASH], "2000", text),
        replace(_workload("struct-heavy calls", "structs", [], "700"), goal=0.8),
        *CXX_WORKLOADS,
    ]

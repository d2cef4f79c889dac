"""Compares the instructions that stock Clang and CIR make of each x86 builtin.

The builtins and their types are read from Clang's installed tables. Nothing is
run, so the processor need not have the extension.
"""

import re
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Iterator, NamedTuple

from corpus_inputs import STOCK
from suite_support import Case, Compiler, Outcome, Settings, Verdict, run

_ROW = re.compile(
    r"StrOffsets\{\d+ /\* (\w+) \*/, \d+ /\* (\S+) \*/, "
    r"\d+(?: /\* \S* \*/)?, \d+(?: /\* (\S*) \*/)?\}"
)
_TYPE = re.compile(r"(?:V(\d+))?([IUSLOWN]*)([vcsifdxyz])([CD*]*)")
_BODY = re.compile(r"^f\d+:(.*?)-- End function", re.M | re.S)
_WORDS = {
    "U": "unsigned",
    "S": "signed",
    "L": "long",
    "N": "long",
    "O": "long long",
    "W": "long long",
    "v": "void",
    "c": "char",
    "s": "short",
    "i": "int",
    "f": "float",
    "d": "double",
    "x": "_Float16",
    "y": "__bf16",
    "z": "__SIZE_TYPE__",
}
# Those of Microsoft's builtins for all targets that <intrin.h> declares.
_MICROSOFT = re.compile(
    r"_Interlocked\w+|_(interlocked)?bittest[a-z64]*|__iso_volatile\w+|__fastfail"
)
# The first immediate of a call, and its last. 4 and 8 are roundings.
_IMMEDIATES = [(1, 4), (3, 8), (1, 1), (6, 6), (7, 7), (0, 0), (2, 2), (4, 4), (5, 5)]
_CALLS_OF_EACH = 2
# Stock cannot compile these, or not for x86-64.
_LEFT_OUT = re.compile(
    r"""vcvtu?(dq2ph256|w2ph128|w2ph256)_mask|v(add|sub|mul|div)bf16\d+
    |tile_loadconfig_internal|\w+eflags_u32""",
    re.VERBOSE,
)
# These have to compile, but to other instructions. Each row is a test of its own.
_EXCEPTIONS = {
    "masks": (
        r"k(add|andn?|not|x?or|xnor|(or)?test[cz]|shift[lr]i)[qhsd]i",
        "CIR computes a mask as an integer, and the back end picks the registers",
    ),
    "aligned": (
        r"((load|store)ap[sd]|movdqa(32|64)(load|store))\d+_mask",
        "a masked access does not require its alignment",
    ),
    "quiet": (r"cmpp[hsd]512_mask", "CIR keeps {sae}, which stock drops"),
    "scalar": (
        r"sqrts[hsd]_round_mask|rounds[sd]",
        "CIR keeps the one instruction, which stock splits",
    ),
}
# Some builtins need more features than the tables say, which their headers add.
_FLAGS = ["-O2", "-w", "-march=sapphirerapids", "-Wno-implicit-function-declaration"]
_LINUX = [*_FLAGS, "--target=x86_64-linux-gnu"]
_WINDOWS = [*_FLAGS, "--target=x86_64-w64-mingw32", "-fms-extensions"]


class _Builtin(NamedTuple):
    name: str
    signature: str
    features: str


def _read_builtins() -> Iterator[_Builtin]:
    include = subprocess.check_output(["llvm-config-22", "--includedir"], text=True)
    for table in ["X86", "X86_64", ""]:
        text = Path(include.strip(), f"clang/Basic/Builtins{table}.inc").read_text()
        for name, signature, features in _ROW.findall(text):
            if not _LEFT_OUT.fullmatch(name) if table else _MICROSOFT.fullmatch(name):
                yield _Builtin(
                    name if name.startswith("_") else f"__builtin_ia32_{name}",
                    signature,
                    ",".join(re.findall(r"[\w.-]+", features)) or "sse2",
                )


def _spell(type: re.Match[str]) -> str:
    lanes, modifiers, letter, suffix = type.groups()
    text = " ".join(_WORDS[each] for each in modifiers.replace("I", "") + letter)
    if lanes:
        text += f" __attribute__((vector_size({lanes} * sizeof({text}))))"
    suffix = suffix.replace("C", " const").replace("D", " volatile")
    return f"__typeof__({text}){suffix}"


def _make_calls(builtin: _Builtin) -> Iterator[str]:
    """Yield statements that take arguments from `p`, and put the result in `r`."""
    result, *parameters = _TYPE.finditer(builtin.signature)
    # The tables do not mark each tile's number or a prefetch's hint as a constant.
    tile = "Uc" if builtin.features.startswith("amx") else ""
    unmarked = ["i", "Ui"] if "prefetch" in builtin.name else [tile]
    constant = [i for i, p in enumerate(parameters) if "I" in p[2] or p[0] in unmarked]
    loads = "".join(
        f"__auto_type a{i} = *({_spell(p)} *)p[{i}]; " for i, p in enumerate(parameters)
    )
    store = "" if result[0] == "v" else f"*({_spell(result)} *)r = "
    for first, last in [(2, 2), (3, 3)] if "prefetch" in builtin.name else _IMMEDIATES:
        args = [f"a{i}" for i in range(len(parameters))]
        for number, i in enumerate(constant):
            # The three tiles of one instruction have to differ.
            is_last = i == constant[-1] and not tile
            args[i] = str(last if is_last else first + number)
        yield f"{loads}{store}{builtin.name}({', '.join(args)})"


def _write(source: Path, calls: list[tuple[_Builtin, str]]) -> None:
    source.write_text(
        "".join(
            f'__attribute__((target("{builtin.features}"))) '
            f"void f{i}(void *r, void **p) {{ {call}; }}\n"
            for i, (builtin, call) in enumerate(calls)
        )
    )


def _choose_calls(
    builtins: list[_Builtin], source: Path, flags: list[str]
) -> list[tuple[_Builtin, str]]:
    """Return a few calls of each builtin, of those that Sema accepts."""
    calls = [(b, call) for b in builtins for call in dict.fromkeys(_make_calls(b))]
    _write(source, calls)
    check = [STOCK, *flags, "-fsyntax-only", "-ferror-limit=0", source.name]
    errors = run(check, source.parent)[1]
    invalid = {int(n) - 1 for n in re.findall(r"\.c:(\d+):\d+: error", errors)}
    kept: dict[_Builtin, list[str]] = {builtin: [] for builtin in builtins}
    for i, (builtin, call) in enumerate(calls):
        # Each predicate of these comparisons is code of its own.
        wants_all = re.search("vpcomu?[bwdq]$|vcmpbf16", builtin.name)
        if i not in invalid and (wants_all or len(kept[builtin]) < _CALLS_OF_EACH):
            kept[builtin].append(call)
    return [(builtin, call) for builtin in builtins for call in kept[builtin]]


def _assemble(compiler: Compiler, source: Path, flags: list[str]) -> Outcome:
    """The detail is the assembly, without comments and the numbers of labels."""
    output = source.with_suffix(".s")
    outcome = compiler.compile(source, [*flags, "-S"], output)
    if outcome.verdict != Verdict.PASSED:
        return outcome
    text = output.read_text()
    return Outcome(Verdict.PASSED, re.sub(r"\s*#(?! -- End).*|(?<=\.L)\w+", "", text))


def _compare(settings: Settings, builtins: list[_Builtin], flags: list[str]) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "builtins.c")
        calls = _choose_calls(builtins, source, flags)
        if uncalled := set(builtins) - {builtin for builtin, _ in calls}:
            return Outcome(Verdict.REFUSED, f"no valid call of {min(uncalled).name}")
        _write(source, calls)
        outcomes = [
            _assemble(compiler, source, flags)
            for compiler in [settings.oracle.compiler, settings.compiler]
        ]
    for outcome in outcomes:
        if outcome.verdict != Verdict.PASSED:
            return outcome
    theirs, ours = (_BODY.findall(outcome.detail) for outcome in outcomes)
    different = {
        builtin.name
        for (builtin, _), expected, actual in zip(calls, theirs, ours, strict=True)
        if expected != actual
    }
    verdict = Verdict.DIFFERS if different else Verdict.PASSED
    return Outcome(verdict, " ".join(sorted(different)))


def _check(settings: Settings, name: str, builtins: list[_Builtin]) -> Outcome:
    outcome = _compare(settings, builtins, _WINDOWS if name == "intrin" else _LINUX)
    if outcome.verdict == Verdict.DIFFERS and name in _EXCEPTIONS:
        return Outcome(Verdict.EXCEPTED, _EXCEPTIONS[name][1])
    return outcome


def _get_test(builtin: _Builtin) -> str:
    """One test has the builtins of one set of features, or those of <intrin.h>."""
    for name, (pattern, _) in _EXCEPTIONS.items():
        if re.fullmatch(f"__builtin_ia32_({pattern})", builtin.name):
            return name
    return builtin.features if builtin.name.startswith("__builtin") else "intrin"


def x86_cases(settings: Settings, level: str) -> Iterator[Case]:
    tests: dict[str, list[_Builtin]] = {}
    for builtin in _read_builtins():
        tests.setdefault(_get_test(builtin), []).append(builtin)
    for name, builtins in sorted(tests.items()):
        if level == "-O2" and settings.selected(name):
            yield Case(name, partial(_check, settings, name, builtins))

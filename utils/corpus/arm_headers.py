"""Lists the intrinsics of Arm's headers, as C functions that call them.

Each function is `void test_<name>(char *in, char *out)`. Its operands are the slots
of `in`. A result goes to a slot of `out`, and a pointer leads to the next one.
"""

import random
import re
import subprocess
from dataclasses import dataclass, field

SLOT = 64
PRELUDE = f"""\
#include <arm_acle.h>
#ifdef __ARM_FEATURE_FP16_SCALAR_ARITHMETIC
#include <arm_fp16.h>
#endif
#ifdef __ARM_NEON
#include <arm_neon.h>
#endif
#define IN(type, slot) (*(type *)(in + {SLOT} * slot))
#define OUT(type, slot) (*(type *)(out + {SLOT} * slot))
"""

# The macros of arm_acle.h, and the functions that it only declares. Nothing in the
# header gives their operands: `$` is a number, and `@` a pointer.
_COPROCESSOR = {
    "cdp cdp2": "void: 1, 2, 3, 4, 5, 6",
    "ldc ldcl ldc2 ldc2l stc stcl stc2 stc2l": "void: 14, 5, @",
    "mcr mcr2": "void: 15, 0, $, 13, 0, 3",
    "mrc mrc2": "uint32_t: 15, 0, 13, 0, 1",
    "mcrr mcrr2": "void: 15, 1, $, 2",
    "mrrc mrrc2": "uint64_t: 15, 1, 2",
}
_UNTYPED = {
    "__dmb __dsb __isb": "void: 11",
    "__dbg": "void: 3",
    "__wfi __wfe __sev __sevl __yield": "void: ",
    "__pld __pli": "void: @",
    "__pldx": "void: 1, 2, 1, @",
    "__plix": "void: 1, 1, @",
    "__pldx_range": "void: 1, 1, -300, 7, -64, 100000, @",
    "__pld_range": "void: 1, 0, $, @",
    "__ssat __usat __ssat16 __usat16": "int32_t: $, 7",
    "__arm_rsr": "uint32_t: REG32",
    "__arm_rsrf": "float: REG32",
    "__arm_rsrp": "void *: REG32",
    "__arm_rsr64": "uint64_t: REG64",
    "__arm_rsrf64": "double: REG64",
    "__arm_rsr128": '__uint128_t: "3:0:2:0:0"',
    "__arm_wsr": "void: REG32, $",
    "__arm_wsrf": "void: REG32, IN(float, 0)",
    "__arm_wsrp": "void: REG32, @",
    "__arm_wsr64": "void: REG64, $",
    "__arm_wsrf64": "void: REG64, IN(double, 0)",
    "__arm_wsr128": 'void: "3:0:2:0:0", IN(__uint128_t, 0)',
    "__arm_mte_create_random_tag": "void *: @, $",
    "__arm_mte_increment_tag": "void *: @, 5",
    # A mask of the 16 tags. Clang gives it the type `int`.
    "__arm_mte_exclude_tag": "uint16_t: @, $",
    "__arm_mte_get_tag": "void *: @",
    "__arm_mte_set_tag": "void: @",
    "__arm_mte_ptrdiff": "int64_t: @, &IN(int, 0)",
    "__arm_mops_memset_tag": "void *: @, $, 32",
    **{"__arm_" + k.replace(" ", " __arm_"): v for k, v in _COPROCESSOR.items()},
}
# Registers that a program may write, and that the C library does not use.
PRELUDE += """\
#ifdef __aarch64__
#define REG32 "3:3:13:0:5"
#define REG64 "3:3:13:0:5"
#else
#define REG32 "cp15:0:c13:c0:2"
#define REG64 "cp15:1:c2"
#endif
"""
_ELEMENTS = {"s": "int", "u": "uint", "p": "poly", "f": "float"}
_ELEMENTS |= {"bf": "bfloat", "mf": "mfloat"}
_IMMEDIATE = "#"


@dataclass
class Intrinsic:
    name: str
    result: str
    # A type, or _IMMEDIATE.
    parameters: list[str] = field(default_factory=list)
    # The values to try, by the index of each immediate.
    immediates: dict[int, list[int]] = field(default_factory=dict)
    # The operands as text, for an intrinsic whose parameters are not known.
    operands: str = ""

    def call(self, variant: int) -> str:
        """Return a statement that calls it with one choice of the immediates."""
        operands = []
        for index, kind in enumerate(self.parameters):
            if kind == _IMMEDIATE:
                values = self.immediates.get(index, [0])
                operands.append(str(values[(variant + index) % len(values)]))
            elif kind.endswith("*"):
                operands.append(f"({kind})&OUT(char, {2 * variant + 1})")
            else:
                operands.append(f"IN({kind}, {index})")
        call = f"{self.name}({self.operands or ', '.join(operands)});"
        if self.result == "void":
            return call
        return f"OUT({self.result}, {2 * variant}) = {call}"

    def function(self) -> str:
        """Return the test function, on one line."""
        variants = max(map(len, self.immediates.values()), default=1)
        calls = " ".join(self.call(variant) for variant in range(variants))
        return f"void test_{self.name}(char *in, char *out) {{ {calls} }}"


def make_source(intrinsics: list[Intrinsic]) -> str:
    """Return a file whose line N tests the Nth intrinsic."""
    return PRELUDE + "#line 1\n" + "".join(i.function() + "\n" for i in intrinsics)


def _read_functions(text: str) -> list[Intrinsic]:
    text = re.sub(r"(?m)^#.*", "", text)
    text = re.sub(r"__attribute__\(\((?:[^()]|\([^()]*\))*\)\)|__inline__", "", text)
    found = []
    for result, name, parameters in re.findall(
        r"\bstatic\s+([\w\s]+[\s*])\s*(\w+)\(([^()]*)\)\s*\{", text
    ):
        kinds = [re.sub(r"\w+$", "", p).strip() for p in parameters.split(",")]
        if not name.startswith(("__noswap_", "__a32_")):
            found.append(Intrinsic(name, result.strip(), [k for k in kinds if k]))
    return found


def _read_macro(name: str, parameters: str, body: str) -> Intrinsic:
    """Read a macro of arm_neon.h, which copies each value to a typed variable."""
    result = re.search(r"(\w+) __ret\w*;", body)
    intrinsic = Intrinsic(name, result[1] if result else "void")
    for index, parameter in enumerate(parameters.split(",")):
        if copy := re.search(rf"(\w+) __(?:s\w+|promote) = {parameter};", body):
            intrinsic.parameters.append(copy[1])
        elif index == 0:
            kind, bits = re.findall(r"_([a-z]+)(\d+)", name)[0]
            intrinsic.parameters.append(f"{_ELEMENTS[kind]}{bits}_t *")
        else:
            intrinsic.parameters.append(_IMMEDIATE)
    return intrinsic


def _read_untyped(name: str) -> Intrinsic:
    rows = [row for names, row in _UNTYPED.items() if name in names.split()]
    if not rows:
        raise LookupError(f"the operands of {name} are not known")
    result, operands = rows[0].split(": ")
    operands = operands.replace("$", "IN(uint64_t, 0)").replace("@", "&OUT(int, 1)")
    return Intrinsic(name, result, operands=operands)


def _find_errors(command: list[str], source: str) -> list[tuple[int, str]]:
    """Return the errors in a file from make_source, by the intrinsic's index."""
    flags = ["-ferror-limit=0", "-fno-caret-diagnostics", "-w", "-xc", "-"]
    done = subprocess.run(command + flags, input=source, capture_output=True, text=True)
    errors = re.findall(r"(?m)^<stdin>:(\d+):\d+: error: (.*)", done.stderr)
    return [(int(line) - 1, message) for line, message in errors]


def _choose_immediates(stock: list[str], intrinsics: list[Intrinsic]) -> None:
    """Take the ends of each range, which an error gives, and a value between."""
    probes = [
        (intrinsic, index)
        for intrinsic in intrinsics
        for index, kind in enumerate(intrinsic.parameters)
        if kind == _IMMEDIATE
    ]
    source = make_source(
        [Intrinsic(i.name, i.result, i.parameters, {n: [9999]}) for i, n in probes]
    )
    for line, message in _find_errors([*stock, "-fsyntax-only"], source):
        if bounds := re.search(r"9999 is outside .*\[(\d+), (\d+)\]", message):
            intrinsic, index = probes[line]
            low, high = int(bounds[1]), int(bounds[2])
            between = random.Random(intrinsic.name).randint(low, high)
            intrinsic.immediates[index] = sorted({low, between, high})


def list_intrinsics(stock: list[str]) -> list[Intrinsic]:
    """Return what the headers define for the compiler command `stock`."""
    text = subprocess.run(
        [*stock, "-E", "-dD", "-xc", "-"],
        input=PRELUDE,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    # Keep the text that follows a line marker of one of Arm's headers.
    parts = re.split(r'(?m)^# \d+ "(.*)".*\n', text)
    text = "".join(t for f, t in zip(parts[1::2], parts[2::2]) if "/arm_" in f)

    found = _read_functions(text)
    found += map(_read_untyped, re.findall(r"(?m)^void (\w+)\(.*\);", text))
    for name, parameters, body in re.findall(r"(?m)^#define (\w+)\((.*?)\)(.*)", text):
        if name.startswith("__noswap_"):
            continue
        if name.startswith("__"):
            found.append(_read_untyped(name))
        else:
            found.append(_read_macro(name, parameters, body))
    _choose_immediates(stock, found)
    return sorted({i.name: i for i in found}.values(), key=lambda i: i.name)


def drop_unavailable(stock: list[str], intrinsics: list[Intrinsic]) -> list[Intrinsic]:
    """Return those whose features the compiler command `stock` has."""
    # Clang looks for missing features only in a file that has no other error. It
    # stops after the first function that lacks one, unless all wait for the end.
    for action in "-fsyntax-only", "-emit-llvm-only":
        source = make_source(intrinsics).replace("void test_", "static void test_")
        names = ", ".join(f"test_{i.name}" for i in intrinsics)
        source += f"void *all[] = {{{names}}};"
        errors = _find_errors([*stock, "-fsyntax-only", "-Xclang", action], source)
        lacking = {line for line, _ in errors}
        intrinsics = [i for line, i in enumerate(intrinsics) if line not in lacking]
    return intrinsics

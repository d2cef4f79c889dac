"""Write a program that prints a hash of the results of each x86 intrinsic.

The intrinsics are read from the compiler's own headers. A macro's parameters
get their types from the casts in its body, and the others are immediates.
"""

import argparse
import re
import subprocess
from pathlib import Path

HEADERS = "/([xepts]?mm|avx2?|fma|f16c|bmi2?|(lz|pop)cnt|crc32|ad[cx]|sha|__wmm)intrin"
# These have undefined lanes, change the processor's state, or need privilege.
SKIPPED = re.compile("undefined|256_cast.*128_|csr|_MM_|monitor|mwait|zeroall|malloc")

PRELUDE = r"""
#include <immintrin.h>
int printf(const char *, ...);

typedef union { float s[16]; double d[8]; int i[16]; long long q[8]; } Bits;
static _Alignas(64) Bits any[8], floats[8], doubles[8], small[2], memory[16];
static unsigned long long state = 1, hash;

static unsigned next(void) { return (state = state * 6364136223846793005 + 1) >> 32; }
static double real(void) {
  return next() % 16 ? (int)(next() % 13 - 4) * 0.75 : __builtin_nan("");
}

__attribute__((noinline)) static void mix(const void *data, int size) {
  for (int i = 0; i < size; ++i)
    hash = hash * 131 + ((const unsigned char *)data)[i];
}

__attribute__((noinline)) static void run(const char *name, void (*test)(void)) {
  hash = 0;
  for (int round = 0; round < 16; ++round) {
    for (int i = 0; i < 256; ++i) {
      int row = i / 16 % 8, lane = i % 16;
      any[row].i[lane] = next() >> (round % 2 ? next() % 32 : 0);
      floats[row].s[lane] = real();
      doubles[row].d[lane / 2] = real();
      memory[i / 16].i[lane] = next();
      small[0].i[lane] = next() % 32;
      small[1].q[lane / 2] = next() % 32;
    }
    test();
    mix(memory, sizeof memory);
  }
  printf("%s %llx\n", name, hash);
}

#define RESULT(...) __auto_type r = __VA_ARGS__; mix(&r, sizeof r)
"""


def read_intrinsics(compiler, headers):
    """Yield each intrinsic's name and parameter types; None is an immediate."""
    text = subprocess.check_output(
        compiler + ["-E", "-dD", "-xc", "-"], input="#include <immintrin.h>", text=True
    )
    parts = re.split(r'^# \d+ "(.*)".*$', text, flags=re.M)
    text = "".join(
        t for path, t in zip(parts[1::2], parts[2::2]) if headers.search(path)
    )
    for name, params in re.findall(r"\b(_\w+) ?\(([\w\s,*]*)\)\s*\{", text):
        params = [p for p in params.split(",") if p.strip() != "void"]
        yield name, [re.sub(r"\w+\s*$", "", p).strip() for p in params if p]
    for name, params, body in re.findall(r"#define (_\w+)\((.*?)\) (.*)", text):
        types = []
        for param in params.split(","):
            cast = re.search(r"\((__m\w+|[\w ]+\*)\)\s*\(%s\)" % param.strip(), body)
            types.append(cast and cast[1])
        yield name, types


def make_argument(name, position, type, immediate):
    if type is None:
        return str(immediate)
    if "*" in type:
        return "(void *)memory"
    source = f"any + {position % 8}"
    if re.fullmatch(r"float|__m(128|256|512)", type):
        source = f"floats + {position % 8}"
    elif re.fullmatch(r"double|__m\d+d", type):
        source = f"doubles + {position % 8}"
    elif "gather" in name:
        source = f"small + {int('i64' in name)}"
    return f"*({type} *)({source})"


def make_calls(compiler, headers, immediates):
    calls = {}
    for name, types in read_intrinsics(compiler, headers):
        for immediate in immediates if not SKIPPED.search(name) else []:
            args = [make_argument(name, *p, immediate) for p in enumerate(types)]
            calls[f"{name}({', '.join(args)})"] = None
    return list(calls)


def find_refused(compiler, bodies):
    """Return the indices of the function bodies that do not compile."""
    source = PRELUDE + '#line 1 "case"\n'
    source += "\n".join(f"void f{i}(void) {{ {b}; }}" for i, b in enumerate(bodies))
    errors = subprocess.run(
        compiler + ["-fsyntax-only", "-ferror-limit=0", "-w", "-xc", "-"],
        input=source,
        text=True,
        capture_output=True,
    ).stderr
    return {int(n) - 1 for n in re.findall(r"^case:(\d+):\d+: error", errors, re.M)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler")
    parser.add_argument("output", type=Path)
    parser.add_argument("--headers", type=re.compile, default=HEADERS)
    parser.add_argument("--march", default="haswell")
    parser.add_argument("--immediates", type=int, nargs="+", default=[1, 13, 0x9C])
    args = parser.parse_args()
    compiler = [args.compiler, "-march=" + args.march, "-maes", "-msha", "-madx"]

    calls = make_calls(compiler, args.headers, args.immediates)
    invalid = find_refused(compiler, calls)
    calls = [call for i, call in enumerate(calls) if i not in invalid]
    void = find_refused(compiler, [f"RESULT({call})" for call in calls])
    lines = [PRELUDE]
    for i, call in enumerate(calls):
        lines.append(f"void f{i}(void) {{ {'' if i in void else 'RESULT'}({call}); }}")
    lines.append("int main(void) {")
    lines += [f'  run("{call}", f{i});' for i, call in enumerate(calls)]
    args.output.write_text("\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()

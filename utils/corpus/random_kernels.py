"""Prints a random program of loop nests that are affine, or nearly so.

Each is called with arrays that are apart and that overlap, and with bounds that
are negative, zero and positive. All arrays lie well inside one buffer, so every
subscript is valid.
"""

import random
import sys

_KERNELS = 12
_SIGNED = ["int", "int", "int", "long", "short", "signed char"]
_UNSIGNED = ["unsigned", "unsigned long", "unsigned char"]

_MAIN = """
static void run(const char *name, void kernel(int, long, unsigned, T *, T *)) {
  static const int sizes[][3] = {{5, 4, 3}, {0, 2, 0}, {-2, -1, 1}, {3, 7, 6}};
  unsigned sum = 0;
  for (int s = 0; s < 4; ++s)
    for (int d = 0; d < 4; ++d) {
      for (int i = 0; i < 8192; ++i)
        buffer[i] = i * 2654435761u >> 9;
      kernel(sizes[s][0], sizes[s][1], sizes[s][2], buffer + 2048,
             buffer + 2048 + (int[]){4096, 0, 1, -5}[d]);
      for (int i = 0; i < 8192; ++i)
        sum = sum * 31 + buffer[i] + grid[i / 64 % 64][i % 64];
    }
  printf("%s %u %u\\n", name, sum, result);
}
"""


class _Kernel:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        # Each counter's name, and whether it is signed.
        self.counters: list[tuple[str, bool]] = []

    def signed(self) -> str:
        """Return a small signed value."""
        names = [name if s else f"(int){name}" for name, s in self.counters]
        value = self.rng.choice([*names, *names, "n", "m", "0", "1", "4"])
        return value + self.rng.choice(["", "", "", " + 1", " - 1"])

    def natural(self) -> str:
        names = [name for name, signed in self.counters if not signed]
        return self.rng.choice([*names, "u", "u + 1", "0", "2", "5"])

    def element(self) -> str:
        rng = self.rng
        names = [name for name, _ in self.counters]
        i, j = rng.choice(names), rng.choice(names)
        if rng.random() < 0.15:
            return f"grid[(int){i} + 30][(int){j} + {rng.choice([30, 31])}]"
        subscript = rng.choice(
            [i, i, i, j, f"{i} + 1", f"2 * {i}", f"(int)({i} - 1)", "0"]
            + [f"(int){i} * n + (int){j}", f"(long){i} * 8 + (long){j}"]
            + [f"n - (int){i}", f"(unsigned char)({i} + 253)", self.signed()]
        )
        return f"{rng.choice('ab')}[{subscript}]"

    def statement(self, depth: int) -> str:
        rng = self.rng
        kind = rng.random()
        if kind < 0.45 and len(self.counters) < 3:
            return self.loop(depth + 1)
        if kind < 0.6 and depth < 5:
            relations = ["<", "<=", ">", ">=", "==", "!="]
            tests = [
                f"{self.signed()} {rng.choice(relations)} {self.signed()}"
                for _ in range(rng.randint(1, 2))
            ]
            if rng.random() < 0.2:
                tests.append(f"{self.element()} & 1")
            test = rng.choice([" && ", " && ", " || "]).join(tests)
            if rng.random() < 0.15:
                return f"if ({test}) {rng.choice(['break', 'continue', 'return'])};"
            other = f" else {{ {self.statement(5)} }}" if rng.random() < 0.4 else ""
            return f"if ({test}) {{ {self.statement(depth + 1)} }}{other}"
        target = rng.choice([self.element(), self.element(), "s"])
        value = rng.choice([self.element(), "s", f"(T)({self.signed()})"])
        operator = rng.choice(["=", "+=", "^="])
        return f"{target} {operator} {self.element()} * 3 + {value};"

    def loop(self, depth: int) -> str:
        rng = self.rng
        name, signed = "ijk"[len(self.counters)], rng.random() < 0.7
        kind = rng.choice(_SIGNED if signed else _UNSIGNED)
        value = self.signed if signed else self.natural
        steps = rng.choice([1, 1, 1, 2, 3])
        if rng.random() < 0.75:
            start = rng.choice(["0", "0", value()])
            test, step = rng.choice(["<", "<", "<="]), f"+= {steps}"
        else:
            start, test = value(), rng.choice([">", ">="]) if signed else ">"
            step = f"-= {steps if signed else 1}"
        # C computes a compound assignment of a narrow counter in `int`.
        step = {"+= 1": "++", "-= 1": "--"}.get(step, step)
        head = f"for ({kind} {name} = {start}; {name} {test} {value()}; {name} {step})"
        self.counters.append((name, signed))
        body = " ".join(self.statement(depth) for _ in range(rng.randint(1, 2)))
        self.counters.pop()
        return f"{head} {{ {body} }}\n"


def generate(seed: int) -> str:
    rng = random.Random(seed)
    text = "int printf(const char *, ...);\ntypedef unsigned T;\n"
    text += "T buffer[8192], grid[64][64], result;\n"
    for index in range(_KERNELS):
        nests = "".join(_Kernel(rng).loop(0) for _ in range(rng.randint(1, 2)))
        text += f"void k{index}(int n, long m, unsigned u, T *a, T *b) {{\n"
        text += f"T s = 1;\n{nests}result += s;\n}}\n"
    calls = "".join(f'  run("k{index}", k{index});\n' for index in range(_KERNELS))
    return f"{text}{_MAIN}int main(void) {{\n{calls}}}\n"


if __name__ == "__main__":
    print(generate(int(sys.argv[1])), end="")

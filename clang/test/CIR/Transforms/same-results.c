// A C program prints what stock Clang's build prints, whichever passes its CIR
// goes through.

// RUN: %stock-clang -w %s -o %t.stock && %t.stock > %t.expected
// RUN: clang -fclangir -emit-cir -O2 -w %s -o %t.cir

// DEFINE: %{passes} =
// DEFINE: %{compare} = cir-opt %t.cir %{passes} \
// DEFINE:   | cir-translate --cir-to-llvmir -o %t.ll \
// DEFINE:   && %stock-clang %t.ll -o %t && %t | diff %t.expected -
// RUN: %{compare}
// REDEFINE: %{passes} = -cir-canonicalize -cir-simplify -cir-hoist-allocas
// RUN: %{compare}
// REDEFINE: %{passes} = -cir-flatten-cfg
// RUN: %{compare}
// REDEFINE: %{passes} = -cir-lowering-prepare -cir-call-conv-lowering -cir-goto-solver
// RUN: %{compare}
// REDEFINE: %{passes} = -canonicalize -cse -loop-invariant-code-motion -sccp -mem2reg -symbol-dce
// RUN: %{compare}
// REDEFINE: %{passes} = -cir-flatten-cfg -mem2reg -sccp -cse -canonicalize
// RUN: %{compare}
// REDEFINE: %{passes} = -mem2reg -remove-dead-values
// RUN: %{compare}

// RUN: cir-opt %t.cir -cir-to-llvm | mlir-translate --mlir-to-llvmir -o %t.ll
// RUN: %stock-clang %t.ll -o %t && %t | diff %t.expected -

int printf(const char *, ...);

static void release(int *p) { printf("release %d\n", *p); }
#define RELEASED __attribute__((cleanup(release)))

static int cleanups(int limit) {
  RELEASED int outer = 100;
  for (int i = 0;; ++i) {
    RELEASED int inner = i;
    if (i == 0)
      continue;
    if (i == limit)
      return outer++ + inner;
    if (i == 3)
      break;
    switch (i + limit) {
    case 11:
      goto out;
    }
  }
  ++outer;
out:
  return -outer;
}

static int duff(int count) {
  int rounds = (count + 3) / 4, sum = 0;
  switch (count % 4) {
  case 0:
    do {
      sum += 1;
    case 3:
      sum += 10;
    case 2:
      sum += 100;
    case 1:
      sum += 1000;
    } while (--rounds > 0);
  }
  return sum;
}

static int ranges(unsigned char c) {
  switch (c) {
  case 1:
  case 2:
    return 1;
  case 100 ... 250:
    return 2;
  default:
    return c ? 3 : 4;
  }
}

static int into_loop(int skip) {
  int n = 0;
  if (skip)
    goto middle;
  while (n < 20) {
    int cells[2];
    n += 7;
  middle:
    cells[1] = n + 7;
    n = cells[1];
  }
  return n;
}

static int interpret(const char *code) {
  static void *const steps[] = {&&stop, &&add, &&twice};
  int value = 0;
  goto *steps[*code++];
add:
  value += 3;
  goto *steps[*code++];
twice:
  value *= 2;
  goto *steps[*code++];
stop:
  return value;
}

static long arrays(int n) {
  long total = 0;
  for (int round = 0; round < 3000; ++round) {
    char bytes[n];
    bytes[n - 1] = round;
    if (round % 2)
      continue;
    total += bytes[n - 1];
  }
  return total;
}

struct Big {
  long a, b, c;
};

static struct Big pick(int which, int unused) {
  struct Big first = {1, 2, 3};
  if (which) {
    struct Big second = {4, 5, which};
    return which > 1 ? second : first;
  }
  return ({
    first.c = 9;
    first;
  });
}

static void complex_numbers(double big) {
  _Complex double infinite = __builtin_complex(big * big, big * big);
  _Complex double unit = __builtin_complex(1.0, 0.0);
  _Complex double product = infinite * unit, quotient = unit / infinite;
  printf("%g %g %g\n", __real__ product, __imag__ product, __real__ quotient);
}

void defined_nowhere(void);

int dead_arm(int x, const char *unused) {
  switch (x) {
    if (0) {
      defined_nowhere();
    case 1:
      return 5;
    }
  }
  return 6;
}

static int started;
__attribute__((constructor)) static void start(void) { started = 1; }

int main(void) {
  for (int i = 0; i <= 10; i += 1 + i / 2) {
    printf("%d\n", cleanups(i));
    printf("%d %d %d\n", duff(i + 1), ranges(i * 25), into_loop(i & 1));
    printf("%ld\n", pick(i, i * i).c);
  }
  printf("%d %ld %d\n", interpret("\1\2\1\2"), arrays(10000), started);
  complex_numbers(1e300);
  printf("%d\n", dead_arm(1, "unused"));
}

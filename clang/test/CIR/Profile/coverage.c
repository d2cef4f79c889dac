// Each construct of C has stock's counters, and so stock's report.

// RUN: %same-coverage(-std=c2y -O0)
// RUN: FileCheck %s < %t.strut.report
// RUN: %same-coverage(-std=c2y -O2 -g -fprofile-update=atomic)

// A `.cir` file holds the counters and the tables.
// RUN: clang -fclangir -w -std=c2y -fprofile-instr-generate -fcoverage-mapping -emit-cir %s -o %t.cir
// RUN: clang -fclangir -fprofile-instr-generate %t.cir -o %t.text
// RUN: env LLVM_PROFILE_FILE=%t.text.profraw %t.text
// RUN: llvm-profdata merge -text %t.text.profraw | diff %t.stock.counts -
// RUN: llvm-cov show %t.text -instr-profile=%t.stock.profdata -show-line-counts -show-regions -show-branches=count -show-expansions | diff %t.stock.report -

// Stock's profile fits, and the program that it optimises still runs.
// RUN: clang -fclangir -fverify-intermediate-code -std=c2y -O2 -Werror=profile-instr-out-of-date \
// RUN:   -Werror=profile-instr-missing -fprofile-instr-use=%t.stock.profdata %s -o %t.used && %t.used

#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define BUMP() do { ++sink; } while (0)
struct Pair { int a, b; };
volatile int sink;

// CHECK: {{^ *}}[[@LINE+1]]| 0|static inline int unused
static inline int unused(int x) { return x ? 1 : 2; }
__attribute__((no_profile_instrument_function)) void exempt(void) { BUMP(); }
__attribute__((weak)) void weak(void) {}

// CHECK: {{^ *}}[[@LINE+1]]| 12|static void logic
static void logic(int x) {
  if (x > 2 && x < 9) BUMP();
  if (x < 2 || x % 3 == 0 && x > 5) BUMP(); else sink = 0;
  if (!(x & 1 || !(x & 2)) && (x & 4 || x & 8)) BUMP();
  if (x & 1 ? x & 2 && x & 4 : x & 8) BUMP();
  sink = x & 1 && x & 2;
  sink = x & 1 || (x & 2 && x & 4);
  sink = x > 3 ? 1 : 2;
  sink = x & 3 ?: MAX(x, 6);
  if (__builtin_expect(x > 3 && x & 1, 0)) BUMP();
  struct Pair one = {1}, two = {2}, chosen = x & 4 ? one : two;
  _Complex double z = x & 1 ? 1.0i : 2.0;
  x & 1 ? (void)++sink : (void)0;
#if 0
  skipped();
#endif
}

static void constants(int x) {
  if (1) BUMP();
  if (0) BUMP(); else BUMP();
  if (1 && 2) BUMP();
  if (sizeof x == 4 && x & 1) BUMP();
  if (x & 1 && 1) BUMP();
  if (x & 1 || 0) BUMP();
  if (x & 1 && 0) BUMP();
  if (x & 1 || 1) BUMP();
  if ((x & 1 || x & 2) && 1) BUMP();
  if (x & 1 && x & 2 && 1 && x & 4) BUMP();
  if (0 && x || x & 2) BUMP();
  if (x & 1 && MAX(2, 1) == 2) BUMP();
  if (x & 1 && MAX(2, 1) == 1) BUMP();
  if (x > MAX(2, 1)) BUMP();
  if (MAX(2, 1)) BUMP();
  if (1 ? x & 1 : x & 2) BUMP();
  sink = 1 && x;
  sink = x && 1;
  sink = 0 || 0;
  sink = 1 && 1 ? x : 0;
  sink = MAX(2, 1) + MAX(1, 2);
  while (MAX(2, 1) == 1) BUMP();
  for (int i = 0; i < x && 1; ++i) BUMP();
  static int kept = MAX(2, 1);
  const int scalar = MAX(2, 1), list[] = {MAX(2, 1), 3};
  int mixed[] = {MAX(2, 1), x};
  switch (sizeof x) {
  case 2: BUMP(); break;
  case 4: BUMP();
  default: BUMP();
  }
}

static int loops(int x) {
  int i = 0;
  while (i < x) if (++i == 7) break;
  do { if (i == 3) continue; BUMP(); } while (--i > 0 && x != 5);
outer:
  for (i = 0; i < x; ++i)
    for (int j = 0;; ++j) {
      if (j == 2) continue outer;
      if (i == 6) break outer;
      if (i + x == 13) return 1;
    }
again:
  if (++i < 4) goto again;
  void *target = x & 1 ? &&odd : &&even;
  goto *target;
odd:
  BUMP();
even:
  return ({ if (x & 2) goto last; BUMP(); last: x; });
}

static void switches(int x) {
  switch (x) {
  case 0:
  case 1: BUMP();
  case 2: break;
  default: BUMP();
  case 4 ... 6: { int local = x; sink = local; }
  case 10 ... 1000: if (x == 11) return;
  }
  switch (x & 3) { int hidden; case 1: hidden = 1; case 2: BUMP(); }
  switch (x) {}
  int n = x / 2 + 1;
  switch (x & 1) {
  case 0: do { BUMP();
  case 1: BUMP(); } while (--n);
  }
}

int main(void) {
  for (int x = 0; x < 12; ++x) {
    logic(x);
    constants(x);
    loops(x);
    switches(x);
  }
  exempt();
  weak();
}

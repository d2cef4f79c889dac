// What MLIR would take for dead, or give to the wrong function, is kept.

// RUN: clang --target=riscv64-linux-gnu -std=c99 -w -emit-mlir=core %s -o %t.mlir 2>&1 | count 0
// RUN: %stock-mlir-opt --canonicalize --cse %t.mlir | FileCheck %s
// RUN: clang --target=riscv64-linux-gnu -O2 -c %t.mlir -o %t.o

// CHECK-LABEL: @stores(
// CHECK: llvm.inline_asm has_side_effects
void stores(int *p) { __asm__("sw zero, %0" : "=m"(*p)); }

// CHECK-LABEL: @hangs(
// CHECK: scf.while
// CHECK: "llvm.sideeffect"
void hangs(int bad) {
  if (bad)
    while (1)
      ;
}

// CHECK-LABEL: @ends(
// CHECK: affine.for
int ends(int *a, int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i)
    sum += a[i];
  return sum;
}

// CHECK-LABEL: func.func @handler(
// CHECK-SAME: "interrupt"
// CHECK: func.func private @handler.general(
// CHECK-NOT: "interrupt"
// CHECK-SAME: section = ".ram"
int *from, *to;
__attribute__((interrupt, section(".ram"))) void handler(void) {
  int *a = to, *b = from;
  for (int i = 0; i < 8; ++i)
    a[i] = b[i];
}

// So many jumps would need too many flags.
// CHECK-LABEL: @falls(
// CHECK: cf.switch
#define FOUR(n) case n: ++*p; case n + 1: ++*p; case n + 2: ++*p; case n + 3: ++*p;
#define TWENTY(n) FOUR(n) FOUR(n + 4) FOUR(n + 8) FOUR(n + 12) FOUR(n + 16)
void falls(int key, volatile int *p) {
  switch (key) { TWENTY(0) TWENTY(20) TWENTY(40) TWENTY(60) }
}

// The way back must not merge blocks that differ in an immediate operand.
// CHECK-LABEL: @frames(
// CHECK-COUNT-80: "llvm.frameaddress
#define FRAME(n) case n: return __builtin_frame_address(n);
#define FOUR_FRAMES(n) FRAME(n) FRAME(n + 1) FRAME(n + 2) FRAME(n + 3)
#define TWENTY_FRAMES(n) FOUR_FRAMES(n) FOUR_FRAMES(n + 4) FOUR_FRAMES(n + 8) FOUR_FRAMES(n + 12) FOUR_FRAMES(n + 16)
void *frames(int key) {
  switch (key) { TWENTY_FRAMES(0) TWENTY_FRAMES(20) TWENTY_FRAMES(40) TWENTY_FRAMES(60) }
  return 0;
}

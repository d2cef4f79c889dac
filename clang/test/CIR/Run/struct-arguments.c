// A callee sees a struct as it was at the call, even if it is passed no copy.
// RUN: %run-c(-std=gnu17)
// RUN: clang -fclangir -O2 --target=x86_64-linux-gnu -S -emit-llvm -I%S/Inputs -DNO_MAIN %s -o - | FileCheck %s
// RUN: clang -fclangir -O2 --target=x86_64-linux-gnu -S -emit-llvm -I%S/Inputs -DNO_MAIN %s -o - \
// RUN:   -Xclang -clangir-disable-passes | not grep inplace

typedef struct {
  long a, b, c;
} Triple;
#define APART __attribute__((noinline))

Triple global = {1, 2, 3};

APART long sum(Triple t) { return t.a + t.b + t.c; }
APART long afterWrite(Triple t, Triple *other) {
  other->a = 100;
  return t.a;
}
APART long afterGlobal(Triple t) {
  global.b = 200;
  return t.b;
}
APART Triple swap(Triple t) { return (Triple){t.c, t.b, t.a}; }
APART long depth(Triple t, int n) {
  return n ? depth((Triple){t.b, t.c, t.a}, n - 1) * 2 + t.a : t.a;
}

// CHECK-LABEL: define {{.*}}@last(
// CHECK: {{= call .*}}@sum.inplace(
APART long last(long x) { return sum((Triple){x, x, x}); }

#ifndef NO_MAIN
#include "check.h"

// These take no stack, as with stock Clang.
#ifdef __OPTIMIZE__
APART long odd(Triple t, long n);
APART long even(Triple t, long n) { return n ? odd(t, n - 1) : t.a; }
APART long odd(Triple t, long n) {
  __asm__("" : "+r"(n));
  return n ? even(t, n - 1) : t.b;
}
#endif

int main(void) {
  Triple local = {4, 5, 6};
  ASSERT(15, sum(local));
  ASSERT(21, last(7));
  ASSERT(38, depth(local, 2));
#if defined(__OPTIMIZE__) && defined(__x86_64__)
  ASSERT(4, even(local, 10000000));
#endif
  ASSERT(2, afterGlobal(global));
  ASSERT(4, afterWrite(local, &local));
  local = swap(local);
  ASSERT(100, local.c);
  ASSERT(6, local.a);
}
#endif

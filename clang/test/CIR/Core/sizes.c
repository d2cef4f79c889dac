// What is long or huge goes there and back, as do intrinsics with flags.

// RUN: %round-trip()
// RUN: clang -fclangir -emit-mlir=core -I%S/../Run/Inputs -DHUGE %s -o - | FileCheck %s --implicit-check-not=@llvm.

#include "check.h"

#define TEN(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7) f(n##8) f(n##9)
#define HUNDRED(f, n) TEN(f, n##0) TEN(f, n##1) TEN(f, n##2) TEN(f, n##3) TEN(f, n##4) \
                      TEN(f, n##5) TEN(f, n##6) TEN(f, n##7) TEN(f, n##8) TEN(f, n##9)
#define MANY(f) HUNDRED(f, 10) HUNDRED(f, 11) HUNDRED(f, 12) HUNDRED(f, 13) HUNDRED(f, 14) HUNDRED(f, 15) \
                HUNDRED(f, 16) HUNDRED(f, 17) HUNDRED(f, 18) HUNDRED(f, 19) HUNDRED(f, 20)

char text[4000];
#define ROW(n) {text + n, n},
struct Row { char *at; short number; } rows[] = {MANY(ROW)}, blank[3], part[40] = {{text, 7}};

#ifdef HUGE
// CHECK-LABEL: @huge(
// CHECK-NEXT: llvm.mlir.zero
// CHECK-NEXT: llvm.return
struct Row huge[1LL << 50];
// CHECK-LABEL: @begun(
// CHECK: llvm.mlir.zero : !llvm.array<1073741823 x
struct Row begun[1 << 30] = {{text, 1}};
#endif

// CHECK-LABEL: @few(
// CHECK: scf.index_switch
int few(long long key) {
  switch (key) {
  case -3: case 4: case 0x7fffffff:
    return 1;
  case 0x80000000: case (1LL << 32) + 5:
    return 2;
  case -0x80000000LL:
    return 3;
  }
  return 0;
}

// CHECK-LABEL: @many(
// CHECK: cf.switch
#define LABEL(n) case n:
int many(long long key) {
  switch (key) {
  MANY(LABEL)
    return 1;
  case -1:
    return 2;
  }
  return 0;
}

long room(char *p) { return __builtin_object_size(p, 2); }

int main(void) {
  ASSERT(1000, rows[0].number);
  ASSERT(1512, rows[512].at - text);
  ASSERT(2099, rows[1099].number);
  ASSERT(1, !blank[2].at && !blank[2].number);
  ASSERT(7, part[0].number + part[39].number + !!part[20].at);
  ASSERT(3, few(-3) + few(4) + few(0x7fffffff));
  ASSERT(4, few(0x80000000) + few((1LL << 32) + 5));
  ASSERT(3, few(-0x80000000LL));
  ASSERT(0, few(5) + few((1LL << 32) + 4) + few(0xfffffffd));
  ASSERT(4, many(1000) + many(2099) + many(-1));
  ASSERT(0, many(999) + many((1LL << 32) + 1000) + many(0xffffffff));
  ASSERT(1, room(text + 3990) <= 10);
  return 0;
}

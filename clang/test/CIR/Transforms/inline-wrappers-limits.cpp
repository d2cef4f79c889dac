// RUN: clang++ -fclangir -fverify-intermediate-code -O1 -g -emit-cir %s -o %t.cir
// RUN: cir-opt -mlir-print-debuginfo -cir-inline-wrappers %t.cir | cir-translate --cir-to-llvmir | FileCheck %s
// RUN: clang++ -fclangir -O2 -DALLOCATOR %s -o %t && %t

// Each level doubles the calls, and none has an instruction.
template <int N> int twice(int x) { return twice<N - 1>(twice<N - 1>(x)); }
template <> inline int twice<0>(int x) { return x; }
// CHECK-LABEL: define {{.*}}@doubling(
// CHECK: call {{.*}}@_Z5twice
#ifndef ALLOCATOR
extern "C" int doubling(int x) { return twice<40>(x); }
#endif

// The two calls have one location.
inline int next(int q) { return q + 1; }
#define BOTH(a, b) (next(a) * next(b))
// CHECK-LABEL: define {{.*}}@macro(
// CHECK:     add nsw {{.*}} !dbg ![[FIRST:[0-9]+]]
// CHECK-NOT: add nsw {{.*}} !dbg ![[FIRST]]
// CHECK:     mul nsw
extern "C" int macro(int a, int b) { return BOTH(a, b); }

// As with stock Clang, a file's own allocator sees an object that is not used.
#ifdef ALLOCATOR
static int count, storage;
void *operator new(decltype(sizeof 0)) { return ++count, &storage; }
struct Object {
  int value;
  Object(int value) : value(value) {}
};
int main() {
  new Object(1);
  return count != 1;
}
#endif

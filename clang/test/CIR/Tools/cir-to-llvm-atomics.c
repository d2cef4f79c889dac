// The LLVM dialect has no 128-bit arithmetic on memory, so it becomes a loop.
// RUN: clang -fclangir -emit-cir %s -o %t.cir
// RUN: cir-opt -cir-to-llvm %t.cir -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: mlir-translate --mlir-to-llvmir %t.mlir -o %t.ll
// RUN: %stock-clang -w %t.ll -latomic -o %t && %t

// CHECK-LABEL: llvm.func @add(
// CHECK: llvm.cmpxchg volatile {{.*}} release monotonic {{.*}} i128
__int128 add(volatile __int128 *p, __int128 x) {
  return __atomic_fetch_add(p, x, __ATOMIC_RELEASE);
}

int main(void) {
  const __int128 big = (__int128)1 << 100;
  _Atomic __int128 a = 1;
  a += 5;
  a -= big;
  a ^= 1;
  __int128 b = 0;
  return a != 7 - big || add(&b, big) != 0 || add(&b, 3) != big ||
         __atomic_nand_fetch(&b, big + 1, __ATOMIC_SEQ_CST) != ~(big + 1) ||
         __atomic_max_fetch(&b, 9, __ATOMIC_RELAXED) != 9 ||
         __atomic_exchange_n(&b, big, __ATOMIC_ACQ_REL) != 9 || b != big;
}

// What the LLVM dialect can say only in another way still reads back and runs.
// RUN: clang -fclangir -g -emit-cir %s -o %t.cir
// RUN: cir-opt -cir-to-llvm --mlir-print-debuginfo %t.cir -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: mlir-translate --mlir-to-llvmir %t.mlir -o %t.ll
// RUN: %stock-clang -w %t.ll -lm -o %t && %t

typedef float floats __attribute__((vector_size(16)));
typedef int ints __attribute__((vector_size(16)));

// CHECK: di_basic_type<tag = DW_TAG_base_type, name = "complex", sizeInBits = 64>
_Complex int global = 3;

int main(void) {
  _Complex int local = global;
  floats x = {1, 2, 3, 4};
  ints exponents = {0, 1, 2, 3};
  // CHECK: llvm.call_intrinsic "llvm.ldexp.v4f32.v4i32"
  return __builtin_elementwise_ldexp(x, exponents)[__real__ local] != 32;
}

// On vectors, `&&` counts its right operand each time.
// DEFINE: %{ir} = -fprofile-instr-generate -Xclang -disable-llvm-passes -S -emit-llvm %s -o -
// RUN: %stock-clang %{ir} | FileCheck %s
// RUN: clang -fclangir %{ir} | FileCheck %s

// CHECK: call void @llvm.instrprof.increment({{.*}}, i32 3, i32 0)
// CHECK: call void @llvm.instrprof.increment({{.*}}, i32 3, i32 1)
typedef int Lanes __attribute__((vector_size(16)));
Lanes both(Lanes a, Lanes b) { return a && b; }

// The members of a struct that was split are still known to the debugger.
// RUN: clang -fexperimental-logical-pointer -O1 -g -S -emit-llvm %s -o - | FileCheck %s
// CHECK-DAG: #dbg_value(i32 %0, ![[#PAIR:]], !DIExpression(DW_OP_LLVM_fragment, 0, 32)
// CHECK-DAG: #dbg_value(i32 %1, ![[#PAIR]], !DIExpression(DW_OP_LLVM_fragment, 32, 32)

int sum(int a, int b) {
  struct { int first, second; } pair = {a, b};
  return pair.first + pair.second;
}

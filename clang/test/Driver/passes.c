// -fclangir-passes and -fclangir-pass-plugin.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: clang -fclangir -fclangir-passes=mem2reg -emit-cir %s -o - | FileCheck %s --check-prefix=TEXT
// RUN: clang -fclangir '-fclangir-passes=builtin.module(cir.func(mem2reg))' -emit-cir %s -o - | FileCheck %s --check-prefix=TEXT
// TEXT-LABEL: @answer(
// TEXT-NOT: cir.alloca
// TEXT-LABEL: @main(
// RUN: clang -fclangir -emit-cir %s -o plain.cir && FileCheck %s --check-prefix=PLAIN < plain.cir
// PLAIN: cir.alloca {{.*}}"value"
// RUN: clang -fclangir-passes=cir-flatten-cfg -fclangir-passes=mem2reg -S -emit-llvm plain.cir -o - | FileCheck %s --check-prefix=PROMOTED
// PROMOTED-LABEL: @answer(
// PROMOTED-NOT: alloca
// PROMOTED: ret i32
// RUN: clang -fclangir -g -O2 -fclangir-passes=cse,canonicalize %s -o main && ./main

// DEFINE: %{refused} = not clang -fclangir -c %s -o out.o
// DEFINE: %{check} = FileCheck %s --implicit-check-not=error: --check-prefix
// RUN: %{refused} -fclangir-passes=no-such-pass 2>&1 | %{check}=UNKNOWN
// UNKNOWN: error: invalid pipeline 'no-such-pass' in '-fclangir-passes': 'no-such-pass' does not refer to a registered pass
// RUN: %{refused} '-fclangir-passes=cir.func(cse' 2>&1 | %{check}=SYNTAX
// SYNTAX: error: invalid pipeline 'cir.func(cse' in '-fclangir-passes': encountered unbalanced parentheses
// RUN: %{refused} -fclangir-pass-plugin=absent.so 2>&1 | %{check}=ABSENT
// ABSENT: error: cannot load the pass plugin 'absent.so'
// RUN: %{refused} -fclangir-passes=cir-to-llvm 2>&1 | %{check}=FOREIGN
// FOREIGN: error: the pass 'cir-to-llvm' left invalid CIR{{:}} 'llvm.{{.*}}' is an op of another dialect
// RUN: not clang -fclangir-passes=cse -c %s -o out.o 2>&1 | %{check}=ALONE
// ALONE: error: invalid argument '-fclangir-passes' only allowed with '-fclangir'
// RUN: %{refused} -fclangir-passes=cse -fclangir-fallback 2>&1 | %{check}=FALLBACK
// FALLBACK: error: invalid argument '-fclangir-passes' not allowed with '-fclangir-fallback'

// RUN: not clang -fclangir -fclangir-passes=cse -c -x ir /dev/null -o out.o 2>&1 | %{check}=IR
// IR: error: invalid argument '-fclangir-passes' not allowed with '-x ir'
// RUN: clang -fclangir -fclangir-passes=cse -mmlir --mlir-print-ir-after-all -emit-cir %s 2>&1 | FileCheck %s --check-prefix=DUMP
// DUMP: IR Dump After CSE

// RUN: %stock-clang++ -std=c++17 -shared -fPIC -fno-exceptions -isystem %llvm-prefix/include %S/Inputs/faulty-passes.cpp -o "faulty passes.so"
// DEFINE: %{faulty} = %{refused} "-fclangir-pass-plugin=faulty passes.so"
// RUN: %{faulty} -fclangir-passes=break-stores,cse 2>&1 | %{check}=INVALID
// RUN: %{faulty} -fclangir-passes=give-up 2>&1 | %{check}=SILENT
// SILENT: error: the pass 'give-up' failed
// RUN: not ls out.o

int answer(int half) {
  // INVALID: passes.c:[[@LINE-1]]:{{[0-9]+}}: error: the pass 'break-stores' left invalid CIR: 'cir.store' op expected 2 operands
  int value = half * 2;
  return value;
}

int main(void) { return answer(21) != 42; }

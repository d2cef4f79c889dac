// CIR text is an output and an input.
// RUN: rm -rf %t && mkdir -p "%t/año nuevo" && cd "%t/año nuevo"
// RUN: clang -fclangir -emit-cir %s
// RUN: clang -fclangir -O2 clangir.cir -o program && ./program
// RUN: not clang -fclangir --target=aarch64-linux-gnu -c clangir.cir 2>&1 | FileCheck %s --check-prefix=TARGET
// TARGET: error: this module is for '{{.*}}', not for 'aarch64-unknown-linux-gnu'

// RUN: echo 'cir.func @f() { cir.yield }' > bad.cir
// RUN: not clang -fclangir -c bad.cir 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not test -e bad.o
// BAD: bad.cir:1:17: error: 'cir.yield' op expects parent op

// RUN: clang -fclangir -Werror -c -mmlir --mlir-print-ir-after-all -clangir-disable-verifier %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PASSES
// PASSES: IR Dump After {{.*}}(cir-lowering-prepare)
// PASSES: IR Dump After {{.*}}(cir-call-conv-lowering)

// RUN: clang -fclangir -c -ftime-trace=trace.json -ftime-trace-granularity=0 %s
// RUN: FileCheck %s --check-prefix=TIMES < trace.json
// RUN: clang -fclangir -c -ftime-report %s 2>&1 | FileCheck %s --check-prefix=TIMES
// TIMES-DAG: CIRGen
// TIMES-DAG: cir-lowering-prepare
// TIMES-DAG: cir-call-conv-lowering
// TIMES-DAG: CIR to LLVM IR

// RUN: clang -fclangir -save-temps -MD %s -o program && ./program
// RUN: test -s clangir.i && test -s program.d

int main(void) { return 0; }

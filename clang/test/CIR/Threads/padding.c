// Between the units' code are instructions, which Linux's objtool decodes.

// RUN: clang --target=x86_64-linux-gnu %{split} %{why} -O2 -c %s -o %t.o 2>&1 | grep 'file split'
// RUN: llvm-objdump -d -z --no-show-raw-insn %t.o | FileCheck %s
// CHECK:      retq
// CHECK-NEXT: nop
// CHECK:      <second>:

int first(int x) { return x + 1; }
int second(int x) { return x * 2; }

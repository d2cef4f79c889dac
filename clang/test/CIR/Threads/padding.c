// Between the units' code are instructions, which Linux's objtool decodes.

// RUN: clang --target=x86_64-linux-gnu %{split} %{why} -O2 -c %s -o %t.o 2>&1 | grep 'file split'
// RUN: llvm-objdump -d -z --no-show-raw-insn %t.o | FileCheck %s
// CHECK:      retq
// CHECK-NEXT: nop
// CHECK:      <second>:

// So is the gap before a unit that has no code in that section.
// RUN: clang --target=x86_64-linux-gnu %{split} %{why} -O2 -DAPART -c %s -o %t.o 2>&1 | grep 'file split'
// RUN: llvm-objdump -d -z --no-show-raw-insn %t.o | FileCheck %s --check-prefix=APART
// APART:      xorl
// APART-NEXT: retq
// APART-NEXT: nop
// APART-EMPTY:

#ifdef APART
int first(int x) { return 0; }
__attribute__((section(".init.text")))
#else
int first(int x) { return x + 1; }
#endif
int second(int x) { return x * 2; }

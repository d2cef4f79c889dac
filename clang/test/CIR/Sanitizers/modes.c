// What a failed check does: go on, stop, trap, or call a handler.

// RUN: %same-reports -fsanitize=undefined | FileCheck %s
// CHECK: signed integer overflow
// CHECK: execution reached an unreachable program point
// RUN: %same-reports -fsanitize=undefined -fno-sanitize-recover=shift-base
// RUN: %same-reports -fsanitize=undefined -fsanitize-trap=shift-base
// RUN: %same-reports -fsanitize=undefined -fsanitize-minimal-runtime
// RUN: %same-reports -fsanitize=unreachable -DLAST='__builtin_unreachable()'
// RUN: %same-reports -fsanitize=builtin -fno-sanitize-recover=all -DLAST='__builtin_assume(x == 5)'
// RUN: %same-reports -fsanitize=undefined -fno-sanitize-recover=all -DFIRST='x = most / x'
// RUN: %same-reports -fsanitize=undefined -fno-sanitize-recover=all -DFIRST='x = ~most % (x - 1)'
// RUN: %same-reports -fsanitize=local-bounds -O1 -DFIRST='char two[2]; x = two[x + 2]'
// RUN: %same-reports -fsanitize=unreachable -DLAST='void (*volatile p)(void) = falls; p()'
// RUN: %same-reports -ftrapv
// RUN: %same-reports -ftrapv -DFIRST='_Atomic int a = most; a++; return 0'
// RUN: %same-reports -ftrapv -ftrap-function=abort
// RUN: %same-reports -ftrapv -ftrapv-handler=onOverflow
// RUN: echo 'fun:main' > %t.list
// RUN: %same-reports -fsanitize=undefined -fsanitize-ignorelist=%t.list -DLAST=

// RUN: not clang -fclangir -fsanitize=dataflow -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: error: {{.*}}-fsanitize=dataflow

#include <stdio.h>

#ifndef FIRST
#define FIRST
#endif
#ifndef LAST
#define LAST liar()
#endif

volatile int most = 0x7fffffff, x;

long long onOverflow(long long a, long long b, char operation, char width) {
  fprintf(stderr, "%lld %lld %d %d\n", a, b, operation, width);
  return 42;
}

__attribute__((noreturn)) void falls(void) {}
void returns(void) {}
_Noreturn void liar(void) __attribute__((alias("returns")));

int main(void) {
  FIRST;
  fprintf(stderr, "%d\n", most + 1);
  fprintf(stderr, "%d\n", -~most);
  x = most << 40;
  x = most << 2;
#if __has_feature(undefined_behavior_sanitizer)
  LAST;
#endif
}

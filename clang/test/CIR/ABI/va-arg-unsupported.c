// RUN: rm -f %t.o
// RUN: not clang -fclangir --target=mips-linux-gnu -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: not test -e %t.o

int next(__builtin_va_list list) {
  // CHECK: va-arg-unsupported.c:[[#@LINE+1]]:{{.*}} error: va_arg is not supported for target 'mips-unknown-linux-gnu'
  return __builtin_va_arg(list, int);
}

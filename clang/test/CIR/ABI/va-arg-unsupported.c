// RUN: rm -f %t.o
// RUN: not clang -fclangir --target=sparcv9-linux-gnu -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: not test -e %t.o

int next(__builtin_va_list list) {
  // CHECK: va-arg-unsupported.c:[[#@LINE+1]]:{{.*}} error: va_arg is not supported for target 'sparcv9-unknown-linux-gnu'
  return __builtin_va_arg(list, int);
}

// RUN: not clang -fclangir --target=arm64-apple-macos -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=HALF
#ifdef __APPLE__
_Float16 half(__builtin_va_list list) {
  // HALF: va-arg-unsupported.c:[[#@LINE+1]]:{{.*}} error: va_arg of a 16-bit float is not supported on Apple's arm64
  return __builtin_va_arg(list, _Float16);
}
#endif

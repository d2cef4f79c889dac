// A search of a constant string folds only where stock's does.

// RUN: clang --target=x86_64-linux-gnu -fclangir -S -emit-llvm %s -o - | FileCheck %s

void *memchr(const void *, int, __SIZE_TYPE__);
void found(void);

// CHECK-LABEL: @pointer(
// CHECK: call ptr @memchr(
void pointer(void) {
  if (memchr("abc", 'x', 3))
    found();
}

// CHECK-LABEL: @integer(
// CHECK-NOT: @memchr(
// CHECK: call void @found(
void integer(void) {
  if (!memchr("abc", 'x', 3))
    found();
}

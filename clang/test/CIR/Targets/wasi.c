// A WASI command runs under node.
// DEFINE: %{cc} = %{cir} --target=wasm32-wasi --sysroot=/usr %s -o %t.wasm
// RUN: %{cc} -O0 && %{wasi} %t.wasm first 41 | FileCheck %s --match-full-lines
// RUN: %{cc} -O2 -g && %{wasi} %t.wasm first 41 | FileCheck %s --match-full-lines
// RUN: not %{wasi} %t.wasm

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct Pair { int number; double weight; };
struct Single { float value; };
struct Empty {};

static void show(int count, ...) {
  va_list list;
  va_start(list, count);
  long long wide = va_arg(list, long long);
  struct Pair pair = va_arg(list, struct Pair);
  va_arg(list, struct Empty);
  struct Single single = va_arg(list, struct Single);
  long double quad = va_arg(list, long double);
  printf("%llx %d %g %g %g ", wide, pair.number, pair.weight, single.value, (double)quad);
  vprintf("%s\n", list);
  va_end(list);
}

// CHECK: before
__attribute__((constructor)) static void before(void) { puts("before"); }
__attribute__((destructor)) static void after(void) { puts("after"); }

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  // CHECK-NEXT: first 42
  printf("%s %d\n", argv[1], atoi(argv[2]) + 1);
  // CHECK-NEXT: 123456789ab 7 0.5 1.5 2.25 rest
  show(6, 0x123456789abLL, (struct Pair){7, 0.5}, (struct Empty){}, (struct Single){1.5f}, 2.25L, "rest");
  // CHECK-NEXT: grew by 2
  size_t pages = __builtin_wasm_memory_grow(0, 2);
  printf("grew by %zu\n", __builtin_wasm_memory_size(0) - pages);
  // CHECK-NEXT: after
}

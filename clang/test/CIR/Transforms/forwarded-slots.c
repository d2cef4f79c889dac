// A parameter that never changes has no slot, with -g too. A slot that only -g
// kept would change the order of LLVM's phis, and so the code.

// RUN: clang --target=x86_64-linux-gnu -fclangir -O2 -g -S -emit-llvm -fno-discard-value-names %s -o /dev/null \
// RUN:   -fverify-intermediate-code -mllvm -print-before=annotation2metadata 2>&1 | FileCheck %s
// RUN: echo '#include <stb/stb_truetype.h>' > %t.c
// RUN: clang -fclangir -O2 -DSTB_TRUETYPE_IMPLEMENTATION -c %t.c -o %t.o && llvm-objdump -d %t.o > %t.plain
// RUN: clang -fclangir -O2 -DSTB_TRUETYPE_IMPLEMENTATION -c %t.c -o %t.o -g && llvm-objdump -d %t.o | diff - %t.plain

static int twice(int once) { return once + once; }

// CHECK: define {{.*}} @sum(ptr noundef %[[ITEMS:[^,]*]], i32
// CHECK-NOT: items{{.*}} = alloca
// CHECK: count{{.*}} = alloca
// CHECK-NOT: {{items|once}}{{.*}} = alloca
// CHECK: #dbg_value(ptr %[[ITEMS]], ![[ITEMS_NODE:[0-9]+]],
// CHECK: #dbg_value(i32 %[[ITEM:[0-9]+]], ![[ONCE:[0-9]+]],
// CHECK-NEXT: add nsw i32 %[[ITEM]], %[[ITEM]]
// CHECK: define {{.*}} @unoptimized(
// CHECK: #dbg_declare(ptr %kept
// CHECK-DAG: ![[ITEMS_NODE]] = !DILocalVariable(name: "items", arg: 1
// CHECK-DAG: ![[ONCE]] = !DILocalVariable(name: "once", arg: 1
int sum(const int *items, int count) {
  int total = 0;
  while (count--)
    total += twice(items[count]);
  return total;
}

__attribute__((optnone, noinline)) int unoptimized(int kept) { return kept; }

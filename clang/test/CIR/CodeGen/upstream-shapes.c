// RUN: clang --target=x86_64-linux-gnu -fclangir -emit-cir %s -o - | FileCheck %s
// RUN: clang --target=x86_64-linux-gnu -fclangir -S -emit-llvm %s -o - | FileCheck %s --check-prefix=LLVM

// The classifier has made a type of this name before emission does.
// LLVM: %struct.Row = type { [2 x i32] }
struct Row {
  int cells[2];
};

// A subscript is as wide as a pointer.
// CHECK: %[[I:.*]] = cir.cast integral %{{.*}} : !s32i -> !s64i
// CHECK: cir.get_element %{{.*}}[%[[I]] : !s64i]
// CHECK: %[[U:.*]] = cir.cast integral %{{.*}} : !u32i -> !u64i
// CHECK: cir.ptr_stride %{{.*}}, %[[U]] {{.*}} {nuw}
int pick(struct Row row, int i, int *p, unsigned u) {
  return row.cells[i] + p[u];
}

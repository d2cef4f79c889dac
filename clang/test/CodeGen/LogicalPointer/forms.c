// RUN: clang --target=x86_64-linux-gnu -fexperimental-logical-pointer -fno-discard-value-names -S -emit-llvm -Xclang -disable-llvm-passes %s -o - | FileCheck %s
// RUN: clang --target=x86_64-linux-gnu -fclangir -fexperimental-logical-pointer -fno-discard-value-names -S -emit-llvm -Xclang -disable-llvm-passes %s -o - | FileCheck %s
// RUN: clang -cc1 -triple x86_64-linux-gnu -fexperimental-logical-pointer -debug-info-kind=line-tables-only -Rpass-missed=logical-raise -emit-llvm-only -verify %s
// RUN: clang -fexperimental-logical-pointer -fno-experimental-logical-pointer -S -emit-llvm %s -o - | not grep llvm.structured

struct pair { int first; float rest[4]; };
struct pair global;
void use(const void *);

// CHECK-LABEL: @path(
// CHECK: %local = call elementtype(%struct.pair) ptr @llvm.structured.alloca.p0()
// CHECK: %[[#REST:]] = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype(%struct.pair) %local, i64 1)
// CHECK: (ptr elementtype([4 x float]) %[[#REST]], i64 %
// CHECK: (ptr elementtype(%struct.pair) @global, i64 0)
// CHECK: %[[#DECAYED:]] = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype([4 x float]) %[[#]]){{$}}
// CHECK-NEXT: call void @use(ptr noundef %[[#DECAYED]])
void path(long i) {
  struct pair local;
  local.rest[i] = 1;
  global.first = 2;
  use(local.rest);
}

// CHECK-LABEL: @plain(
// CHECK: %{{.*}} = alloca i32, i64
// CHECK: getelementptr inbounds i32
// CHECK: getelementptr inbounds [2 x i32]
int plain(int n, int *p) {
  int fixed[2];
  float real = 1;
  int sized[n]; // expected-remark {{a variable-length array has no fixed type}}
  use(p + n); // expected-remark {{pointer arithmetic has no typed path}}
  use(&fixed[2]); // expected-remark {{the address is one past the end of the array}}
  return *(int *)&real; // expected-remark {{type punning}}
}

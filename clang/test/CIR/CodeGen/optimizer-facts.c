// What the optimiser is told, straight from C and by way of CIR text.
// DEFINE: %{clang} = clang -fclangir --target=x86_64-linux-gnu -O2 -Xclang -disable-llvm-passes
// RUN: %{clang} -S -emit-llvm %s -o - | FileCheck %s
// RUN: %{clang} -emit-cir %s -o %t.cir
// RUN: %{clang} -S -emit-llvm %t.cir -o - | FileCheck %s

struct S { int i; float f; _Bool b; };
void use(int *);

// CHECK-LABEL: define {{.*}}@access(ptr noalias noundef %{{.*}}, i32 noundef
// CHECK: getelementptr inbounds %struct.S
// CHECK: load i8, {{.*}} !range ![[BOOL:[0-9]+]]
// CHECK: add nsw i32
// CHECK: store float {{.*}} !tbaa ![[TAG:[0-9]+]]
void access(struct S *restrict s, int n) { s->f = s[n].b + n; }

// CHECK-LABEL: define {{.*}}@lifetimes(
// CHECK: call void @llvm.lifetime.start.p0(ptr %[[A:[0-9a-z]+]])
// CHECK: call void @use(
// CHECK: call void @llvm.lifetime.end.p0(ptr %[[A]])
// CHECK-NOT: call void @llvm.lifetime
// CHECK: ret void
void lifetimes(int n) {
  { int a[4]; use(a); }
  if (n)
    goto inside;
  { int bypassed[4]; inside: use(bypassed); }
}

// CHECK-LABEL: define {{.*}}@hints(
// CHECK: br i1 {{.*}} !prof ![[WEIGHTS:[0-9]+]]
// CHECK: br {{.*}} !llvm.loop ![[LOOP:[0-9]+]]
void hints(int *p, int n) {
#pragma clang loop unroll_count(4)
  while (n--)
    if (*p) [[clang::unlikely]]
      use(p);
}

// CHECK-DAG: ![[BOOL]] = !{i8 0, i8 2}
// CHECK-DAG: ![[TAG]] = !{![[S:[0-9]+]], ![[FLOAT:[0-9]+]], i64 4}
// CHECK-DAG: ![[FLOAT]] = !{!"float",
// CHECK-DAG: ![[S]] = !{!"S",
// CHECK-DAG: ![[WEIGHTS]] = !{!"branch_weights", !"expected", i32 1, i32 2000}
// CHECK-DAG: ![[LOOP]] = distinct !{![[LOOP]],
// CHECK-DAG: !{!"llvm.loop.mustprogress"}
// CHECK-DAG: !{!"llvm.loop.unroll.count", i32 4}

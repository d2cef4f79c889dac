// What each part of C becomes. Stock MLIR reads it.

// RUN: %{core} -fno-math-errno %s -o - | %stock-mlir-opt | FileCheck %s
// RUN: clang --target=x86_64-linux-gnu -fno-math-errno -emit-mlir=cir %s -o - | cir-opt -cir-to-core | FileCheck %s

// CHECK-DAG: memref.global "private" constant @weights : memref<3xi32> = dense<[1, 2, 1]>
// CHECK-DAG: memref.global @grid : memref<4x8xf32> = dense<0.0
static const int weights[3] = {1, 2, 1};
float grid[4][8];
void use(int *);

// CHECK-LABEL: func.func @scalars(
// CHECK-NOT: llvm.alloca
// CHECK: arith.addi {{.*}} overflow<nsw> : i32
// CHECK: arith.divui
// CHECK: arith.uitofp
// CHECK: math.sqrt
// CHECK: return
double scalars(int a, unsigned b) {
  int sum = a + 1;
  return __builtin_sqrt(sum / b);
}

// CHECK-LABEL: func.func @arrays(
// CHECK: %[[LOCAL:.*]] = memref.alloca() {alignment = 16 : i64} : memref<4xi32>
// CHECK: memref.load {{.*}} : memref<3xi32>
// CHECK: memref.store %{{.*}}, %[[LOCAL]][
// CHECK: call @use(
// CHECK: memref.load {{.*}} : memref<4x8xf32>
float arrays(int i) {
  int local[4];
  local[i] = weights[i];
  use(local);
  return grid[2][i];
}

// CHECK-LABEL: func.func @control(
// CHECK-NOT: cf.
// CHECK: scf.for
// CHECK: scf.if
// CHECK: scf.while
// CHECK: scf.index_switch
// CHECK-NOT: cf.br
// CHECK: return
int control(int n, int *p) {
  for (int i = 0; i < n; ++i)
    if (p[i] > 0 && p[i] < n)
      use(p);
  while (*p)
    ++p;
  switch (n) {
  case 1:
    use(p);
    break;
  case 5:
    return *p;
  }
  return 0;
}

// CHECK-LABEL: func.func @search(
// CHECK-NOT: cf.br
// CHECK: scf.while
// CHECK-NOT: cf.br
// CHECK: return
int search(int n, int *p) {
  for (int i = 0; i < n; ++i)
    if (p[i])
      return i;
  return -1;
}

// CHECK-LABEL: func.func @tangled(
// CHECK: cf.cond_br
void tangled(int *p) {
  if (*p)
    goto second;
  for (;;) {
    use(p);
  second:
    use(0);
  }
}

// What `func` cannot say stays in the LLVM dialect.
// CHECK: llvm.func weak @replaceable(
// CHECK: llvm.func @copied({{.*}}llvm.byval
// CHECK: llvm.func @variadic({{.*}}, ...)
__attribute__((weak)) void replaceable(void) {}
struct Large { long parts[4]; };
void copied(struct Large large) {}
void variadic(int count, ...) {}

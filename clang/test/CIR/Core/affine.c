// Which loops are affine, and on what conditions.

// RUN: %{core} %s -o - | %stock-mlir-opt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @plain(
// CHECK-SAME: %[[OUT:[^:]*]]: memref<?x8xf32> {{.*}}, %[[IN:[^:]*]]: memref<?xf32>
// CHECK-DAG: %[[FROM:.*]] = memref.reinterpret_cast %[[IN]]
// CHECK-DAG: %[[TO:.*]] = memref.reinterpret_cast %[[OUT]]
// CHECK-NOT: cf.cond_br
// CHECK: affine.for %[[I:.*]] = 1 to %{{.*}} {
// CHECK-NEXT: affine.for %[[J:.*]] = 0 to 8 step 2 {
// CHECK-NEXT: affine.load %[[FROM]][%[[I]] + %[[J]] * 2 - 1]
// CHECK-NEXT: affine.store %{{.*}}, %[[TO]][%[[I]], %[[J]]]
void plain(float out[restrict][8], float *restrict in, int n) {
  for (int i = 1; i < n; ++i)
    for (int j = 0; j <= 7; j += 2)
      out[i][j] = in[i + 2 * j - 1];
}

// CHECK-LABEL: func.func @downwards(
// CHECK: affine.for %[[I:.*]] = 0 to %[[N:.*]] iter_args(
// CHECK: affine.load %{{.*}}[-%[[I]] + symbol(%[[N]]) - 1]
int downwards(int *a, int n) {
  int sum = 0;
  for (int i = n - 1; i >= 0; --i)
    sum = sum * 3 + a[i];
  return sum;
}

// The condition shows that the subscript is not negative.
// CHECK-LABEL: func.func @guarded(
// CHECK-NOT: cf.cond_br
// CHECK: affine.if affine_set<(d0) : (d0 - 1 >= 0)>
// CHECK-NEXT: affine.if affine_set<(d0)[s0] : (-d0 + s0 - 2 >= 0)>
void guarded(int *a, int n) {
  for (int i = 0; i < n; ++i)
    if (i > 0 && i + 1 < n)
      a[i] = a[i - 1] + a[i + 1];
}

// CHECK-LABEL: func.func @rows(
// CHECK-NOT: cf.cond_br
// CHECK: memref.reinterpret_cast {{.*}} to memref<?x?xf64>
// CHECK: affine.store %{{.*}}[%{{.*}}, %{{.*}}] : memref<?x?xf64>
void rows(int n, int m, double a[n][m]) {
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < m; ++j)
      a[i][j] = 0;
}

// Neighbours share one test.
// CHECK-LABEL: func.func @overlapping(
// CHECK: cf.cond_br %{{.*}}, ^bb1, ^bb2
// CHECK-COUNT-2: affine.for
// CHECK: ^bb2:
// CHECK-NEXT: call @overlapping.general(
// CHECK: func.func private @overlapping.general(
// CHECK-COUNT-2: scf.for
void overlapping(int *a, int *b, int n) {
  for (int i = 0; i < n; ++i)
    a[i] = i;
  for (int i = 0; i < n; ++i)
    b[i] = 0;
}

// No pass can move these past the call.
// CHECK-LABEL: func.func @parted(
// CHECK: call @parted.affine
// CHECK: call @between(
// CHECK: call @parted.affine
void between(void);
void parted(int *a, int n) {
  for (int i = 0; i < n; ++i)
    a[i] = i;
  between();
  for (int i = 0; i < n; ++i)
    a[i] += 1;
}

// CHECK-LABEL: func.func @narrow(
// CHECK: affine.for %{{.*}} = 0 to 100 step 4
void narrow(int *a) {
  for (unsigned char i = 0; i < 100; i += 4)
    a[i] = 1;
}

// CHECK-LABEL: func.func @global_bound(
// CHECK: llvm.load
// CHECK: affine.for
int count;
double table[100];
void global_bound(void) {
  for (int i = 0; i < count; ++i)
    table[i] = i;
}

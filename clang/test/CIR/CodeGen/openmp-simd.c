// RUN: clang -fclangir -fopenmp-simd -S -emit-llvm %s -o - | FileCheck %s
// RUN: clang -fclangir -fopenmp-simd --target=x86_64-linux-gnu -O2 -Werror -S -emit-llvm %s -o - | FileCheck %s --check-prefix=VECTOR
// DEFINE: %{refused} = not clang -fclangir -fopenmp-simd -fopenmp-version=60 -c %s -o %t.o
// RUN: %{refused} -DSCAN 2>&1 | FileCheck %s --check-prefix=SCAN
// RUN: %{refused} -DREVERSE 2>&1 | FileCheck %s --check-prefix=REVERSE
// RUN: %{refused} -DCLAUSE 2>&1 | FileCheck %s --check-prefix=CLAUSE
// RUN: %{refused} -DARRAY 2>&1 | FileCheck %s --check-prefix=ARRAY
// RUN: %{refused} -DALLOCATE 2>&1 | FileCheck %s --check-prefix=ALLOCATE

// CHECK-LABEL: @sum(
// CHECK: load float, {{.*}} !llvm.access.group [[GROUP:![0-9]+]]
// CHECK: br {{.*}} !llvm.loop [[SUM:![0-9]+]]
// VECTOR-LABEL: @sum(
// VECTOR: fadd <4 x float>
float sum(float *a, int n) {
  float s = 0;
#pragma omp simd reduction(+ : s)
  for (int i = 0; i < n; i++)
    s += a[i];
  return s;
}

// CHECK-LABEL: @near(
// CHECK-NOT: !llvm.access.group
// CHECK: br {{.*}} !llvm.loop [[NEAR:![0-9]+]]
// VECTOR-LABEL: @near(
// VECTOR: store <8 x float>
void near(float *a, int n) {
#pragma omp simd safelen(8)
  for (int i = 8; i < n; i++)
    a[i] += a[i - 8];
}

// The stores could change the bound, were it read each time.
// VECTOR-LABEL: @invariant(
// VECTOR: store <4 x i32>
int size;
void invariant(int *a) {
#pragma omp simd
  for (int i = 0; i < size; i++)
    a[i] += 3;
}

// All iterations have one slot for the array.
// CHECK-LABEL: @scratch(
// CHECK-NOT: !llvm.access.group
// CHECK: ret void
void scratch(int *a, int n) {
#pragma omp simd
  for (int i = 0; i < n; i++) {
    struct { int pair[2]; } local = {{i, n}};
    a[i] = local.pair[a[i] & 1];
  }
}

// So they have for a literal, and for what is indexed through its address.
// CHECK-LABEL: @slots(
// CHECK-NOT: !llvm.access.group
// CHECK: ret void
void slots(int *a, int n) {
#pragma omp simd
  for (int i = 0; i < n; i++)
    a[i] = ((int[]){i, n})[a[i] & 1];
#pragma omp simd
  for (int i = 0; i < n; i++) {
    int local = a[i];
    a[i] = ((char *)&local)[a[i] & 3];
  }
}

// CHECK-DAG: [[SUM]] = distinct !{[[SUM]], {{![0-9]+}}, [[PARALLEL:![0-9]+]], [[ENABLE:![0-9]+]]}
// CHECK-DAG: [[PARALLEL]] = !{!"llvm.loop.parallel_accesses", [[GROUP]]}
// CHECK-DAG: [[ENABLE]] = !{!"llvm.loop.vectorize.enable", i1 true}
// CHECK-DAG: [[NEAR]] = distinct !{[[NEAR]], {{![0-9]+}}, [[WIDTH:![0-9]+]],
// CHECK-DAG: [[WIDTH]] = !{!"llvm.loop.vectorize.width", i32 8}

#ifdef SCAN
void prefix(int *a, int s) {
#pragma omp simd reduction(inscan, + : s)
  for (int i = 0; i < 9; i++) {
    a[i] = s;
// SCAN: openmp-simd.c:[[@LINE+1]]:1: error: '#pragma omp scan' is not supported with -fclangir
#pragma omp scan exclusive(s)
    s += i;
  }
}
#endif
#ifdef REVERSE
void backwards(int *a) {
// REVERSE: openmp-simd.c:[[@LINE+1]]:1: error: '#pragma omp reverse' is not supported
#pragma omp reverse
  for (int i = 0; i < 9; i++)
    a[i] = a[i + 1];
}
#endif
#ifdef ARRAY
#pragma omp declare reduction(both : int : omp_out += omp_in)
void bins(int *a) {
// ARRAY: openmp-simd.c:[[@LINE+1]]:35: error: a declared reduction of an array or of a derived class is not supported
#pragma omp simd reduction(both : a[0:2])
  for (int i = 0; i < 9; i++)
    a[i & 1] += i;
}
#endif
#ifdef ALLOCATE
void allocates(int *a, int x) {
// ALLOCATE: openmp-simd.c:{{.*}}: error: OpenMP's 'allocate' is not supported
#pragma omp simd private(x) allocate(x)
  for (int i = 0; i < 9; i++)
    a[i] = x = i;
}
#endif
#ifdef CLAUSE
void extended(int *a) {
// CLAUSE: openmp-simd.c:[[@LINE+1]]:25: error: the clause 'ompx_attribute' on a 'simd' loop is not supported
#pragma omp target simd ompx_attribute()
  for (int i = 0; i < 9; i++)
    a[i] = i;
}
#endif

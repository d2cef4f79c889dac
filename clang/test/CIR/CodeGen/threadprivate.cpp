// RUN: clang -fclangir -fopenmp --target=x86_64-linux-gnu -S -emit-llvm %s -o - | FileCheck %s --check-prefix=TLS
// RUN: not clang -fclangir -fopenmp -fnoopenmp-use-tls -S -emit-llvm %s -o - 2>&1 | FileCheck %s

// TLS: @_ZN1S1xE = external thread_local global i32
struct S {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: OpenMP's 'threadprivate' is not supported
  static int x;
#pragma omp threadprivate(x)
};
int get() { return S::x; }

// A choice in a default argument, a default member initialiser or an OpenMP directive
// has no counter. Stock adds its count to that of the function's calls.

// RUN: clang -fclangir -fverify-intermediate-code -fopenmp-simd -fprofile-instr-generate -fcoverage-mapping %s -o %t
// RUN: env LLVM_PROFILE_FILE=%t.profraw %t
// RUN: llvm-profdata merge %t.profraw -o %t.profdata
// RUN: llvm-cov show %t -instr-profile=%t.profdata | FileCheck %s

volatile int sink = 1;
int take(int x = sink ? sink : 2) { return x; }
struct Class {
  int value = sink && sink;
  // CHECK: {{^ *}}[[@LINE+1]]| 1| Class() {}
  Class() {}
};

// CHECK: {{^ *}}[[@LINE+1]]| 1|int main
int main() {
  Class object;
  int total = take();
#pragma omp simd reduction(+ : total)
  for (int i = 0; i < 9; ++i)
    if (i & 1)
      ++total;
  return total != 5;
}

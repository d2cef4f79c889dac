// REQUIRES: x86-64-host
// RUN: %{like-stock}
// REDEFINE: %{flags} = -fPIC -static-pie
// RUN: %{like-stock}

#include "Inputs/show.h"

__attribute__((target("default"))) int best(void) { return 0; }
__attribute__((target("sse4.2"))) int best(void) { return 1; }
__attribute__((target("bmi,avx2"))) int best(void) { return 2; }
__attribute__((target("arch=knl"))) int best(void) { return 3; }

__attribute__((target("xop"))) static int fallback(void) { return 1; }
__attribute__((target("default"))) static int fallback(void) { return 0; }

__attribute__((target_clones("avx2", "arch=x86-64-v2", "default"))) int
count(int step) {
  static int total;
  return total += step;
}

__attribute__((target_clones("avx", "default"))) inline int factorial(int n) {
  return n ? n * factorial(n - 1) : 1;
}

int (*pointer)(int) = count;

int main(void) {
  SHOW(best()), SHOW(fallback());
  SHOW(count(2)), SHOW(pointer(3)), SHOW(factorial(5));

  __builtin_cpu_init();
  SHOW(__builtin_cpu_is("intel")), SHOW(__builtin_cpu_is("amd"));
  SHOW(__builtin_cpu_is("znver3")), SHOW(__builtin_cpu_is("atom"));
  SHOW(__builtin_cpu_supports("sse2")), SHOW(__builtin_cpu_supports("avx2"));
  SHOW(__builtin_cpu_supports("xop")), SHOW(__builtin_cpu_supports("gfni"));
  SHOW(__builtin_cpu_supports("x86-64-v2"));
  SHOW(__builtin_cpu_supports("no-such-feature"));
}

// RUN: %run-c(-std=gnu17)
#include "check.h"

#include <stdbool.h>

typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef float three __attribute__((ext_vector_type(3)));
typedef int four __attribute__((ext_vector_type(4)));

ints global = {1, 2};

int main(void) {
  ints a = {1, 2, 3, -4};
  floats f = {0.5, 1.5};
  ASSERT(6, (a * 2 + global)[1]);
  ASSERT(-1, (a >> 2)[3]);
  ASSERT(-1, (a > global)[2]);
  ASSERT(4, (-a)[3]);
  bool __attribute__((ext_vector_type(4))) mask = {1, 0, 0, 1};
  four ones = 1, twos = 2, chosen = mask ? ones : twos;
  ASSERT(1221, chosen.x * 1000 + chosen.y * 100 + chosen.z * 10 + chosen.w);
  ASSERT(8, (a[1] += 6, a[1]));
  ASSERT(3, (f * f + 0.75f)[1]);
  ASSERT(0x3f000000, ((ints)f)[0]);
  ASSERT(1, __builtin_convertvector(f, ints)[1]);
  ASSERT(2, __builtin_shufflevector(a, global, 5, 0)[0]);

  three t = {1, 2, 3};
  four v = 5;
  ASSERT(31, (t.xz = t.zx, t.x * 10 + t.z));
  ASSERT(6, (v.hi.y++, v.w));
  ASSERT(5, ((v > 5) ? v + 1 : v).x);
  ASSERT(0, (!v).x);
  ASSERT(6, v.wzyx[0]);
}

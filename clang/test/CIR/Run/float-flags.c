// A flag or a pragma reaches every operation that it is about.
// RUN: %run-c(-std=gnu17 -ffast-math -fno-strict-float-cast-overflow)
#include "check.h"
#define KEEP __attribute__((noinline))

KEEP int toInt(double x) { return x; }
KEEP int toComplex(_Complex double x) { return __imag__(_Complex int) x; }

#pragma float_control(precise, on)
KEEP int same(const double *a, const double *b) { return *a == *b; }
KEEP int isTrue(const double *a) { return *a ? 1 : 0; }
KEEP int strictly(double x) {
#pragma STDC FENV_ACCESS ON
  return x;
}

union { unsigned long long bits; double d; } quiet = {0x7ff8000000000000};
double one = 1;
volatile double huge = 1e30;

int main(void) {
  ASSERT(0, same(&quiet.d, &one));
  ASSERT(1, isTrue(&quiet.d));
  ASSERT(0x7fffffff, toInt(huge));
  ASSERT(0x7fffffff, toComplex(__builtin_complex(one, huge)));
  ASSERT(0x7fffffff, strictly(huge));
}

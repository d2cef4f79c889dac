// RUN: %run-c(-std=gnu17)
#include "check.h"
#include <complex.h>
#include <fenv.h>
#include <math.h>

static double third(void) {
#pragma STDC FENV_ACCESS ON
  double one = 1, three = 3;
  return one / three;
}

int main(void) {
  double zero = 0, nan = NAN, inf = INFINITY;
  ASSERT(1, nan != nan);
  ASSERT(0, nan < 1 || nan >= 1);
  ASSERT(1, !!nan);
  ASSERT(1, !!signbit(-zero));
  ASSERT(-2, (int)(zero - 2.9));
  ASSERT(1, ({ unsigned long n = -1; (float)n > 1e19f; }));
  ASSERT(1, ({ long double x = 1; x += 0x1p-60L; x > 1; }));
  ASSERT(1, ({ __float128 x = 1; x += 0x1p-100; x > 1; }));
  ASSERT(5, ({ float x = 1.5f; x++; x * 2; }));
  // Halves are added as floats, and rounded once at the end.
  ASSERT(2050, ({ _Float16 h = 2048, one = 1; (_Float16)(h + one + one); }));
  ASSERT(3, ({ __fp16 h = 2; ++h; }));

  double complex z = 1 + 2 * I;
  ASSERT(-3, creal(z * z));
  ASSERT(2, cimag(z * z / z));
  ASSERT(-2, __imag__ ~z);
  ASSERT(-2, __imag__(1 - z));
  ASSERT(7, ({ __real__ z = 7; z; }));
  ASSERT(1, ({ float complex w = z; w++; w == 8 + 2 * I; }));
  ASSERT(14, ({ double x = 2; x *= z; }));
  ASSERT(11, ({ _Complex int n = 1 + 2i; n *= n * n; -__real__ n; }));
  ASSERT(1, !!isinf(creal(__builtin_complex(inf, nan) * z)));
  ASSERT(0, cimag(__builtin_complex(1.0, 0.0) * 2.0));
  ASSERT(1, !!isinf(creal(z / __builtin_complex(zero, zero))));

  fesetround(FE_UPWARD);
  double up = third();
  fesetround(FE_DOWNWARD);
  ASSERT(1, third() < up);
}

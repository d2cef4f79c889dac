// RUN: %{like-stock}
// REDEFINE: %{flags} = -lm -fno-math-errno
// RUN: %{like-stock}
// REDEFINE: %{flags} = -lm -ffp-model=strict
// RUN: %{like-stock}

#include "Inputs/show.h"
#include <complex.h>
#include <errno.h>
#include <fenv.h>
#include <math.h>

#define EACH_TYPE(name, ...)                                                   \
  SHOW_REAL(__builtin_##name##f(__VA_ARGS__)),                                 \
      SHOW_REAL(name(__VA_ARGS__)),                                            \
      SHOW_REAL(__builtin_##name##l(__VA_ARGS__))

static void functions(double x, double y) {
  EACH_TYPE(sqrt, x), EACH_TYPE(fabs, -x), EACH_TYPE(cbrt, x);
  EACH_TYPE(floor, x), EACH_TYPE(ceil, x), EACH_TYPE(trunc, x);
  EACH_TYPE(round, x), EACH_TYPE(rint, x), EACH_TYPE(nearbyint, x);
  EACH_TYPE(sin, x), EACH_TYPE(cos, x), EACH_TYPE(tan, x);
  EACH_TYPE(asin, y), EACH_TYPE(acos, y), EACH_TYPE(atan, x);
  EACH_TYPE(sinh, x), EACH_TYPE(cosh, x), EACH_TYPE(tanh, x);
  EACH_TYPE(exp, x), EACH_TYPE(exp2, x);
  EACH_TYPE(log, x), EACH_TYPE(log2, x), EACH_TYPE(log10, x);
  EACH_TYPE(lrint, x), EACH_TYPE(llrint, x);
  EACH_TYPE(lround, x), EACH_TYPE(llround, x);
  EACH_TYPE(pow, x, y), EACH_TYPE(fmod, x, y), EACH_TYPE(atan2, x, y);
  EACH_TYPE(fmax, x, y), EACH_TYPE(fmin, x, y), EACH_TYPE(copysign, x, y);
  EACH_TYPE(fma, x, y, x), EACH_TYPE(ldexp, x, HIDE(3));
  SHOW_REAL(__builtin_powi(x, HIDE(3)));

  int exponent;
  double first, second;
  SHOW_REAL(frexp(x, &exponent)), SHOW(exponent);
  SHOW_REAL(__builtin_modf(x, &first)), SHOW_REAL(first);
  __builtin_sincos(x, &first, &second), SHOW_REAL(first), SHOW_REAL(second);

  double _Complex z = __builtin_complex(x, y);
  SHOW_BYTES(conj(z));
  SHOW_REAL(creal(z)), SHOW_REAL(__builtin_cimagf(z));
}

#define CLASSES(x)                                                             \
  SHOW(__builtin_isnan(x)), SHOW(__builtin_isinf(x)),                          \
      SHOW(__builtin_isfinite(x)), SHOW(__builtin_isnormal(x)),                \
      SHOW(__builtin_issubnormal(x)), SHOW(__builtin_iszero(x)),               \
      SHOW(__builtin_issignaling(x)), SHOW(__builtin_isinf_sign(x)),           \
      SHOW(__builtin_signbit(x)), SHOW(__builtin_isfpclass(x, 0x3c)),          \
      SHOW(__builtin_fpclassify(1, 2, 3, 4, 5, x))

static void classes(double x) {
  float narrow = x;
  long double wide = x;
  CLASSES(x), CLASSES(narrow), CLASSES(wide);
  SHOW(isless(x, 1)), SHOW(islessequal(x, 1)), SHOW(islessgreater(x, 1));
  SHOW(isgreater(x, 1)), SHOW(isgreaterequal(x, 1)), SHOW(isunordered(x, 1));
}

static int quiet_comparison_raises(double x) {
#pragma STDC FENV_ACCESS ON
  feclearexcept(FE_INVALID);
  return HIDE(isless(x, 1)) + fetestexcept(FE_INVALID);
}

int main(void) {
  functions(HIDE(2.5), HIDE(-0.75));
  static const double values[] = {0, -0.0, 1, -3, 1e-310, -INFINITY, NAN};
  for (int i = 0; i < 7; ++i)
    classes(HIDE(values[i]));
  SHOW(quiet_comparison_raises(HIDE(NAN)));
  SHOW(__builtin_flt_rounds());

  errno = 0;
  HIDE(sqrt(HIDE(-1.0)));
  SHOW(errno);
}

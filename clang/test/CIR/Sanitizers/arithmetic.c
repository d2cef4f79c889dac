// Each check of arithmetic reports what stock Clang's does, at the same place.

// RUN: %same-reports -fsanitize=undefined | FileCheck %s
// RUN: %same-reports -O2 -fsanitize=undefined,integer,implicit-conversion,float-divide-by-zero
// RUN: %same-reports -fsanitize=implicit-integer-sign-change,shift-base,unsigned-integer-overflow \
// RUN:   -fsanitize-undefined-ignore-overflow-pattern=all \
// RUN:   -fsanitize-undefined-strip-path-components=-2

#include <limits.h>
#include <stdlib.h>

#define SUM(a, b) ((a) + (b))
typedef long Count;
enum Level { Low };

volatile int most = INT_MAX, least = INT_MIN, one = 1, zero, minusOne = -1;
volatile long long sink;
volatile double huge = 1e30, realZero;

void overflow(void) {
  // CHECK: arithmetic.c:[[@LINE+1]]:15: runtime error: signed integer overflow: 2147483647 + 1 cannot be represented in type 'int'
  sink = most + one;
  sink = least - one;
  sink = most * 2;
  sink = -least;
  sink = SUM(most, 2);
  sink = abs(least);
  int x = most;
  x++;
  --x;
  x += one;
  x *= 3;
  Count count = LONG_MAX;
  count += one;
  __int128 wide = (__int128)one << 126;
  sink = wide * 4;
  _BitInt(37) odd = (_BitInt(37))one << 35;
  sink = odd + odd;
  unsigned short half = 65535;
  sink = half * half;
  unsigned u = zero;
  sink = u - 1;
  sink = -1U;
  while (u--)
    ;
  sink = -u;
  if (u + one < u)
    u++;
}

void shifts(void) {
  sink = one << 32;
  sink = one >> minusOne;
  sink = one << 31;
  sink = minusOne << 1;
  sink = 3U << (30 + one);
  sink = 1U << (30 + one);
  sink = one << (1L << 32);
  char c = 1;
  c <<= 39 + one;
}

void conversions(void) {
  sink = (int)huge;
  sink = (unsigned)(realZero - 1);
  sink = (unsigned)(realZero - 0.5);
  sink = (char)(realZero + 128);
  sink = (char)(realZero - 128.9);
  sink = (int)(float)(realZero + 2147483648.0);
  sink = (long)(long double)huge;
  sink = (short)(realZero / realZero);
  int x = huge;
  x += huge;

  unsigned big = minusOne;
  signed char c = most;
  c = big;
  c = big & 0xff;
  c = (signed char)most;
  unsigned char byte = big;
  byte = minusOne;
  byte++;
  --byte;
  byte += 300;
  x = big;
  unsigned long size = minusOne;
  enum Level level = minusOne;
  struct {
    int a : 3;
    unsigned b : 3, c : 32;
  } bits = {};
  bits.a = 3 + one;
  bits.b = big;
  bits.b++;
  bits.b -= one;
  bits.c = minusOne;
  bits.a = (long)most * 4;
}

void builtins(void) {
  int array[zero];
  sink = __builtin_clz(zero);
  sink = __builtin_ctzl(zero);
}

int main(void) {
  overflow();
  shifts();
  conversions();
  builtins();
}

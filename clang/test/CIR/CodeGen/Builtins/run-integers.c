// RUN: %{like-stock}

#include "Inputs/show.h"
#include <limits.h>

static void bits(unsigned long long x) {
  SHOW(__builtin_clz(x | 1));
  SHOW(__builtin_clzs(x | 1));
  SHOW(__builtin_clzll(x | 1));
  SHOW(__builtin_ctzl(x | 1UL << 31));
  SHOW(__builtin_clzg((unsigned char)x, -1));
  SHOW(__builtin_ctzg((unsigned _BitInt(100))x << 30, 100));
  SHOW(__builtin_popcountg((unsigned _BitInt(37))x));
  SHOW(__builtin_popcountll(x));
  SHOW(__builtin_parity(x));
  SHOW(__builtin_ffsll(x));
  SHOW(__builtin_clrsb(x));
  SHOW(__builtin_bswap16(x));
  SHOW(__builtin_bswap64(x));
  SHOW(__builtin_bswapg((char)x));
  SHOW(__builtin_bswapg((int)x));
  SHOW(__builtin_bitreverse8(x));
  SHOW(__builtin_rotateleft16(x, HIDE(21)));
  SHOW(__builtin_rotateright64(x, HIDE(7)));
  SHOW(__builtin_abs((short)x));
  SHOW(__builtin_align_up((unsigned)x, HIDE(16)));
  SHOW(__builtin_align_down((long long)x, 64));
  SHOW(__builtin_is_aligned(x, 8));
}

#define CHECKED(A, B, R)                                                       \
  do {                                                                         \
    R r;                                                                       \
    SHOW(__builtin_add_overflow((A)x, (B)y, &r)), SHOW(r);                     \
    SHOW(__builtin_sub_overflow((A)x, (B)y, &r)), SHOW(r);                     \
    SHOW(__builtin_mul_overflow((A)x, (B)y, &r)), SHOW(r);                     \
  } while (0)

static void checked(long long x, long long y) {
  CHECKED(int, int, int);
  CHECKED(int, unsigned, signed char);
  CHECKED(unsigned long long, long long, long long);
  CHECKED(long long, long long, unsigned long long);
  CHECKED(unsigned char, short, unsigned _BitInt(70));
  CHECKED(_Bool, _Bool, _Bool);
  CHECKED(_BitInt(9), _Bool, volatile short);

  unsigned small, carry;
  long wide;
  unsigned char byte;
  SHOW(__builtin_umul_overflow(x, y, &small)), SHOW(small);
  SHOW(__builtin_ssubl_overflow(x, y, &wide)), SHOW(wide);
  SHOW(__builtin_addc(x, y, 1, &carry)), SHOW(carry);
  SHOW(__builtin_subcb(x, y, 1, &byte)), SHOW(byte);
}

int main(void) {
  static const long long values[] = {0,       1,         -1,       200,
                                     INT_MIN, LLONG_MAX, LLONG_MIN};
  for (int i = 0; i < 7; ++i) {
    bits(HIDE(values[i]));
    for (int j = 0; j < 7; ++j)
      checked(HIDE(values[i]), HIDE(values[j]));
  }

  _Alignas(64) char buffer[128];
  SHOW(__builtin_align_up(buffer + HIDE(3), 32) - buffer);
  SHOW(__builtin_align_down(buffer + HIDE(67), 32) - buffer);
  SHOW(__builtin_is_aligned(buffer, HIDE(64)));
}

// RUN: %run-c(-std=gnu23)
#include "check.h"

enum small : unsigned char { one = 1, most = 255 };
constexpr int seven = 7;

int main(void) {
  int a = -7, b = 2;
  unsigned u = -1;
  ASSERT(-3, a / b);
  ASSERT(-1, a % b);
  ASSERT(2147483647, u / b);
  ASSERT(-4, a >> 1);
  ASSERT(1, u >> 31LL);
  ASSERT(0, a < (unsigned)b);
  ASSERT(6, ~a);
  ASSERT(-128, ({ signed char c = 127; ++c; }));
  ASSERT(255, ({ unsigned char c = 0; c--; c; }));
  ASSERT(44, ({ unsigned char c = 200; c += 100; }));
  ASSERT(3, ({ int i = 2; i *= 1.75; }));
  ASSERT(1, ({ bool t = 256; t; }));
  ASSERT(1, ({ bool t = false; t--; t; }));
  ASSERT(1, ({ bool t = true; t += 2; }));
  ASSERT(0, ({ enum small e = most; ++e; }));
  ASSERT(7, *&seven);
  ASSERT(1, ({ __int128 w = (__int128)1 << 100; w / ((__int128)1 << 99) == 2; }));
  ASSERT(-16, ({ _BitInt(5) n = 15; n += 1; }));
  ASSERT(1, ({ unsigned _BitInt(200) n[2] = {1, 2}; n[1] <<= 190; n[1] >> 191; }));
  ASSERT(-1, ({ static _BitInt(129) n[] = {3, -1}; n[1] >> 100; }));
  ASSERT(2, ({ int n = 0; (n++ && n++) || n++; n; }));
  ASSERT(5, ({ int n = 4; ++n ?: 9; }));
  ASSERT(3, _Generic(1L, int: 2, long: 3));
}

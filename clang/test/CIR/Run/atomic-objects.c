// RUN: %run-c(-std=gnu17)
#include "check.h"

struct three { char c[3]; };
struct large { long v[4]; };

_Atomic struct three padded = (struct three){{1, 2, 3}};
static int last(_Atomic struct three t) { struct three plain = t; return plain.c[2]; }

int main(void) {
  _Atomic int n = 5;
  _Atomic unsigned char c = 250;
  _Atomic float f = 1;
  int array[3] = {0, 1, 2};
  int *_Atomic p = array;
  ASSERT(5, n++);
  ASSERT(18, n *= 3);
  ASSERT(2, n &= 3);
  ASSERT(4, c += 10);
  ASSERT(3, f += 2.5);
  ASSERT(1, *++p);
  ASSERT(3, last(padded));
  ASSERT(6, ({ padded = (struct three){{4, 5, 6}}; struct three t = padded; t.c[2]; }));
  ASSERT(9, ({ _Atomic struct large l; struct large v = {.v[3] = 9}; l = v; v = l; v.v[3]; }));
  ASSERT(4, ({ _Atomic _Complex float z = 2; z *= z; _Complex float w = z; w; }));
#pragma clang diagnostic ignored "-Watomic-access"
  ASSERT(5, padded.c[1]);
  ASSERT(6, (&padded)->c[2]);
}

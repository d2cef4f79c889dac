// Stock Clang 22 gets these wrong, so the values come from the standard.
// RUN: clang -fclangir -fverify-intermediate-code -w -I%S/Inputs -O0 %s -o %t && %t
// RUN: clang -fclangir -fverify-intermediate-code -w -I%S/Inputs -O2 %s -o %t && %t
#include "check.h"
#include <stdarg.h>

// The first member has a hole where the second has data.
union Shape { struct { float scale; double angle; } turn; struct { double x, y; } point; };
union Tail { struct { double d; float f; } a; struct { float w, x, y, z; } b; };
union Small { struct { _Float16 h; float f; } a; _Float16 all[4]; };
struct Wrapped { union Shape shape[1]; };

#define KEEP __attribute__((noinline))
KEEP double xOf(union Shape s) { return s.point.x; }
KEEP union Shape at(double x) { return (union Shape){.point = {x, 1}}; }
KEEP union Tail tail(union Tail t) { return t; }
KEEP union Small small(union Small s) { return s; }
KEEP struct Wrapped wrapped(struct Wrapped w) { return w; }
KEEP double variadic(int n, ...) {
  va_list list;
  va_start(list, n);
  return va_arg(list, union Shape).point.x;
}

struct Bits { int low : 4, high : 4; };
struct Sparse { long first, rest[8]; };

int main(void) {
  union Shape s = {.point = {1234.5678, 2}};
  ASSERT(1, xOf(s) == 1234.5678);
  ASSERT(1, at(8.25).point.x == 8.25);
  ASSERT(4, tail((union Tail){.b = {1, 2, 3, 4}}).b.z);
  ASSERT(2, small((union Small){.all = {1, 2, 3, 4}}).all[1]);
  ASSERT(1, wrapped((struct Wrapped){s}).shape[0].point.x == 1234.5678);
  ASSERT(1, variadic(1, s) == 1234.5678);

  // An update keeps the bit-fields of a copy, and may store a zero.
  struct Bits bits = {1, 2};
  struct { struct Bits b; } updated = {.b = bits, .b.high = 3};
  ASSERT(1, updated.b.low);
  ASSERT(3, updated.b.high);
  struct Sparse full = {1, {2}};
  struct { struct Sparse s; long zeros[64]; } zeroed = {.s = full, .s.first = 0};
  ASSERT(0, zeroed.s.first);
  ASSERT(2, zeroed.s.rest[0]);
  full.rest[1] = 3;
  struct { struct Sparse s; } element = {.s = full, .s.rest[0] = full.first};
  ASSERT(3, element.s.rest[1]);
}

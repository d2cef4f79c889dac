// RUN: %run-c(-std=gnu17)
#include "check.h"

struct pair { int a, b; };
struct big { long v[8]; };
union cell { char c; struct { char c; long l; } gap; char bytes[16]; };
struct __attribute__((packed)) tight { char c; int i; long l; };
struct wide { char c; _Alignas(64) int i; };
struct bits { int a : 3; unsigned b : 13; _Bool c : 1; int : 0; long d : 40; char after; };
struct __attribute__((packed)) straddle { unsigned a : 7; unsigned long b : 63; };
struct odd { unsigned a : 24; char after; };
struct nested { struct { int x; union { int y; float f; }; }; };

static struct pair swap(struct pair p) { return (struct pair){p.b, p.a}; }
static struct big shared = {{1, 2}};
static struct big reversed(void) { return (struct big){{shared.v[1], shared.v[0]}}; }
static long clobber(struct big copy) { return shared.v[0] = 9, copy.v[0]; }
static union cell same(union cell c) { return c; }

int main(void) {
  struct pair p = {1, 2}, q;
  ASSERT(2, swap(p).a);
  ASSERT(21, (p = swap(p), p.a * 10 + p.b));
  ASSERT(12, (p = (struct pair){p.b, p.a}, p.a * 10 + p.b));
  ASSERT(2, (q = p).b);
  ASSERT(1, (p.a ? swap(p) : q).b);
  ASSERT(21, (shared = reversed(), shared.v[0] * 10 + shared.v[1]));
  ASSERT(2, clobber(shared));
  ASSERT('d', same((union cell){.bytes = "abcdefghijklmno"}).bytes[3]);
  ASSERT('x', ((union cell)(char)'x').c);
  ASSERT(7, ({ struct tight t[2] = {[1].l = 7}; t[1].l; }));
  ASSERT(0, ({ struct wide w; (long)&w.i % 64; }));
  ASSERT(5, ({ struct nested n = {.y = 5}; n.y; }));

  struct bits b = {.after = 'z'};
  ASSERT(-4, b.a = 4);
  ASSERT(8191, --b.b);
  ASSERT(1, b.c = 2);
  ASSERT(-1, b.d = 0xffffffffff);
  ASSERT(-4, b.a++);
  ASSERT(-3, b.a);
  ASSERT('z', b.after);
  ASSERT(1, ({ struct straddle s = {127}; s.b = -1; s.b >> 62 & s.a; }));
  ASSERT('y', ({ struct odd o = {1, 'y'}; o.a = -1; o.after; }));

  struct marked { long a : 40; struct {} mark, marks[2]; int after; };
  static struct marked fixed = {-2, .after = 3};
  ASSERT(5, (char *)&fixed.mark - (char *)&fixed);
  ASSERT(1, ({ struct marked m = {fixed.a, {}, {}, fixed.after}; m.mark = fixed.marks[1]; m.a + m.after; }));
}

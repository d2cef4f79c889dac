// What the optimiser may not assume of an address.
// RUN: %run-c(-std=gnu17 -fno-strict-overflow)
#include "check.h"
#define KEEP __attribute__((noinline))

typedef int Wide __attribute__((vector_size(16)));
typedef int Loose __attribute__((vector_size(16), aligned(1)));
_Alignas(16) char bytes[64] = {0, 7};
struct __attribute__((packed)) Packed { char c; Wide all[2]; };
KEEP Wide at(Wide *p, int i) { return *(Loose *)&p[i]; }
KEEP Wide next(Wide *p) { return *(Loose *)p++; }
KEEP Wide summed(struct Packed *p, int i) { return *(p->all + i); }

struct Link { struct Link *next; };
struct Item { long value; struct Link link; };
#define OWNER(l) ((struct Item *)((char *)(l) - __builtin_offsetof(struct Item, link)))
KEEP long sum(struct Link *head) {
  long total = 0;
  for (struct Item *i = OWNER(head); &i->link != 0; i = OWNER(i->link.next))
    total += i->value;
  return total;
}

#define COUNTED __attribute__((counted_by(n)))
struct Named { int n; char name[8]; int a[] COUNTED; };
struct Tight { int n; char c; char a[] COUNTED; };
struct Hidden { struct { short k; int n; }; struct { char c; long a[] COUNTED; }; };
struct Around { long q; struct Named s; };
struct Pointing { int n; char name[4]; int *a COUNTED; };
struct Rows { int n; int fixed[2][2]; int a[][3] COUNTED; };
#define SIZE(p) __builtin_dynamic_object_size(p, 0)

KEEP void checkCounts(struct Named *p, struct Tight *t, struct Hidden *h,
                      struct Around *o, struct Pointing *r, int two) {
  p->n = t->n = h->n = o->s.n = r->n = 5;
  ASSERT(28, SIZE(p->name));
  ASSERT(32, SIZE(&p->n));
  ASSERT(26, SIZE(&p->name[two]));
  ASSERT(0, SIZE(&p->name[-two]));
  ASSERT(20, SIZE(p->a));
  ASSERT(12, SIZE(&p->a[two]));
  ASSERT(18, SIZE(&((char *)p->a)[two]));
  ASSERT(0, SIZE(&p->a[4 * two]));
  ASSERT(-1, SIZE(p));
  ASSERT(9, SIZE(&t->c));
  ASSERT(40, SIZE(h->a));
  ASSERT(32, SIZE(&o->s.n));
  ASSERT(36, SIZE(&o->s));
  ASSERT(20, SIZE(r->a));
  ASSERT(-1, SIZE(r->name));
}

KEEP void checkRows(struct Rows *r, int one) {
  r->n = 5;
  ASSERT(48, SIZE(r->a[one]));
  ASSERT(68, SIZE(r->fixed[one]));
}

void *volatile opaque;
long storage[5][16];
static void *hide(void *p) { return opaque = p, opaque; }

int main(void) {
  ASSERT(7, at(hide(bytes + 1), 0)[0]);
  ASSERT(7, next(hide(bytes + 1))[0]);
  ASSERT(7, summed(hide(bytes), 0)[0]);
  struct Item b = {2, {0}}, a = {1, {&b.link}};
  ASSERT(3, sum(&a.link));
  checkRows(hide(storage[0]), 1);
  checkCounts(hide(storage[0]), hide(storage[1]), hide(storage[2]),
              hide(storage[3]), hide(storage[4]), 2);
}

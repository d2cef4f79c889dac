// What is initialised, tested and constructed when.
// RUN: %run-c(-std=gnu17)
#include "check.h"

static int started;
static void second(void);
void (*hook)(void) = second;
__attribute__((constructor)) static void first(void) { started = started * 10 + 1; }
__attribute__((constructor)) static void second(void) { started = started * 10 + 2; }

static int breakInTest(void) {
  int n = 0;
  for (int outer = 0; outer < 3; outer++) {
    do {} while (({ break; 1; }));
    n++;
  }
  return n;
}

static int continueInTest(void) {
  int bodies = 0, tests = 0;
  for (int outer = 0; outer < 1; outer++)
    do bodies++; while (({ if (++tests < 3) continue; 0; }));
  return bodies * 10 + tests;
}

struct Padded { int a; char b; };

static int literalAfterGoto(void) {
  struct Padded *p = 0;
  int turns = 0;
again:
  p = &(struct Padded){p ? p->a + 1 : 5, 1};
  if (++turns < 3)
    goto again;
  return p->a;
}

static int literalInTest(void) {
  struct Padded *p = 0;
  int last = 0;
  while ((p = &(struct Padded){p ? p->a + 1 : 1})->a < 4)
    last = p->a;
  return last;
}

static int variableAfterGoto(void) {
  int *old = 0, turns = 0;
again:;
  int values[3] = {old ? old[0] * 2 : 1};
  old = values;
  if (++turns < 4)
    goto again;
  return values[0] + values[2];
}

static int fill(char *buffer) { return *buffer = 'x', 1; }

// No caller uses the missing result.
static _Bool flip(int *p) { *p ^= 1; }

struct Point { int x, y; };
struct Inner { struct Point p; char c; };
struct Outer { struct Inner in; short list[3]; };
struct Holder { struct Outer o; };

int main(void) {
  ASSERT(12, started);
  ASSERT(3, breakInTest());
  ASSERT(13, continueInTest());
  ASSERT(7, literalAfterGoto());
  ASSERT(3, literalInTest());
  ASSERT(8, variableAfterGoto());

  flip(&started);
  ASSERT(13, started);

  struct { int n; char buffer[64]; } sparse = {.n = fill(sparse.buffer)};
  ASSERT('x', sparse.buffer[0]);

  struct Outer source = {{{1, 2}, 3}, {4, 5, 6}};
  struct Holder nested = {.o = source, .o.in.p.x = 10, .o.in.c = 30};
  ASSERT(10, nested.o.in.p.x);
  ASSERT(2, nested.o.in.p.y);
  ASSERT(30, nested.o.in.c);
  ASSERT(6, nested.o.list[2]);
  struct Holder element = {.o = source, .o.list[1] = 9};
  ASSERT(496, element.o.list[0] * 100 + element.o.list[1] * 10 + element.o.list[2]);
  struct Holder braced = {.o = source, .o.list = {7}};
  ASSERT(7, braced.o.list[0] + braced.o.list[1] + braced.o.list[2]);
  static struct Holder fixed = {.o = (struct Outer){.list = {4, 5, 6}}, .o.list = {7}};
  ASSERT(7, fixed.o.list[0] + fixed.o.list[1] + fixed.o.list[2]);
  struct Point self = {source.in.c, self.x + 1};
  ASSERT(4, self.y);
}

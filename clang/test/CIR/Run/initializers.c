// RUN: %run-c(-std=gnu23)
#include "check.h"

struct flags { int a : 3; unsigned b : 21; char c; long d : 33; } flags = {-2, 70000, 'c', -5};
struct list { struct list *next; int value; } ring[2] = {{&ring[1], 1}, {ring, 2}};
struct flexible { int count; short items[]; } flexible = {3, {4, 5, 6}};
union either { char c; long l; const char *s; } eithers[] = {{'a'}, {.l = -1}, {.s = "text" + 1}};
struct inner { int x, y; };
struct outer { struct inner in; char name[4]; } updated = {.in = (struct inner){1, 2}, .in.y = 3, "abcd"};
int ranged[1000] = {[2 ... 4] = 7, [998] = 1};
int *literal = (int[]){8, 9} + 1, *inside = &ring[1].value;
long address = (long)&ranged[3] + 1;
int tentative[], tentative[2];
const unsigned short *wide = u"añb";
_Thread_local int own = 11;
double from_file[] = {
#embed __FILE__ limit(2)
};

static int counter(void) {
  static int calls = 5;
  return calls++;
}

static void dirty(void) {
  volatile char junk[4096];
  for (int i = 0; i < 4096; i++)
    junk[i] = -1;
}

static void locals(int n) {
  struct inner base = {n, n + 1};
  struct outer o = {.in = base, .in.y = 9};
  ASSERT(n * 10 + 9, o.in.x * 10 + o.in.y + o.name[3]);
  int sparse[200] = {[5] = n}, table[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  ASSERT(n + 9, sparse[5] + sparse[199] + table[8]);
  char text[100] = "hi", exact[2] = "hi";
  ASSERT('i', text[99] + exact[1]);
  union either e = {};
  ASSERT(0, e.l);
  struct flags f = {.b = n};
  ASSERT(n, f.a + f.b + f.d);
  int bytes[] = {n,
#embed __FILE__ limit(2)
  };
  ASSERT('/', bytes[2]);
}

int main(void) {
  ASSERT(-2 + 70000 + 'c' - 5, flags.a + flags.b + flags.c + flags.d);
  ASSERT(1, ring->next->next->value);
  ASSERT(6, flexible.items[2]);
  ASSERT(1, eithers[0].c == 'a' && eithers[1].l == -1 && SAME_TEXT(eithers[2].s, "ext"));
  ASSERT(13, updated.in.x * 10 + updated.in.y);
  ASSERT(8, ranged[4] + ranged[5] + ranged[998]);
  ASSERT(11, *literal + *inside);
  ASSERT(13, address - (long)ranged);
  ASSERT(0, tentative[1]);
  ASSERT(0xf1, wide[1]);
  ASSERT(12, ++own);
  ASSERT('/', from_file[1]);
  ASSERT(6, (counter(), counter()));
  ASSERT(1, SAME_TEXT(__func__, "main"));
  dirty();
  locals(4);
}

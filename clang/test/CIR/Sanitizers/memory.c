// Each check of pointers and calls reports what stock Clang's does.

// RUN: %same-reports -fsanitize=undefined | FileCheck %s
// RUN: %same-reports -O1 -fsanitize=undefined -fstrict-flex-arrays=3

#include <stdlib.h>
#include <string.h>

struct Pair {
  int first, items[2];
  int bits : 3;
  struct {
    int inner;
  } nested;
  int last[1];
};
struct Counted {
  int count;
  int items[] __attribute__((counted_by(count)));
};
typedef int Lanes __attribute__((vector_size(16)));

_Alignas(16) char buffer[256];
char *volatile odd = buffer + 1, *volatile even = buffer, *volatile null;
volatile int zero, two = 2, minusOne = -1;
volatile long sink;
void *volatile kept;

void alignment(void) {
  int *p = (int *)odd;
  // CHECK: memory.c:[[@LINE+1]]:10: runtime error: load of misaligned address
  sink = *p;
  *p = 1;
  p[1] += 2;
  (*p)++;
  sink = *(volatile int *)p;
  struct Pair *pair = (struct Pair *)odd;
  sink = pair->first;
  pair->items[1] = 2;
  pair->bits = 1;
  sink = (*pair).nested.inner;
  kept = &pair->nested.inner;
  struct Pair copy = *pair;
  *pair = copy;
  _Complex float number = *(_Complex float *)odd;
  kept = __builtin_assume_aligned(odd, 8);
  kept = __builtin_assume_aligned(even, 8, 2);
  kept = &((struct Pair *)null)->nested;
}

int measured(int *const p __attribute__((pass_object_size(0)))) {
  kept = p + 4;
  return 0;
}

void bounds(int n) {
  struct Pair *pair = (struct Pair *)even;
  sink = pair->items[two];
  pair->items[minusOne] = 0;
  kept = &pair->items[two];
  kept = &pair->items[two + 1];
  kept = pair->items + two + 0;
  kept = pair->items + (two + 1U);
  kept = pair->items - two;
  sink = pair->last[two];
  int(*grid)[2][3] = (void *)even;
  sink = (*grid)[two][0];
  kept = &(*grid)[two][0];
  sink = (*grid)[0][two + 1];
  int(*row)[n] = (void *)even;
  sink = (*row)[n];
  struct Counted *counted = (void *)even;
  counted->count = 2;
  sink = counted->items[1];
  sink = counted->items[two];
  counted->count = -1;
  sink = counted->items[two - 2];
  Lanes lanes = {};
  int unused = lanes[two * 2];
  int three[3];
  measured(three);
}

void steps(void) {
  kept = null + zero;
  kept = null + two;
  kept = even - (unsigned long)even;
  kept = even + (unsigned long)minusOne;
  kept = even - (unsigned long)minusOne;
  kept = even + minusOne;
  kept = &((long *)even)[(long)two << 60];
  char *p = null;
  p++;
  p -= two;
}

__attribute__((nonnull(2))) void second(void *a, void *b) {}
void own(void *a __attribute__((nonnull))) {}
__attribute__((returns_nonnull)) void *identity(void *p) { return p; }
__attribute__((assume_aligned(4))) void *promised(void) { return odd; }
__attribute__((no_sanitize("alignment"))) int exempt(void) { return *(int *)odd; }
int takesInt(int x) { return x; }

void calls(void) {
  second(null, null);
  own(null);
  kept = identity(null);
  kept = promised();
  memcpy(null, even, zero);
  memcpy(even, (int *)odd, 4);
  memmove((int *)odd, even, 4);
  exempt();
  int (*volatile right)(int) = takesInt;
  long (*volatile wrong)(long) = (long (*)(long))takesInt;
  right(1);
  (*wrong)(1);
}

int main(void) {
  alignment();
  bounds(2);
  steps();
  calls();
  *even = 7;
  sink = *(_Bool *)even & 0;
  *(_Bool *)even |= 1;
  char *small = malloc(2);
  *(int *)small = 1;
}

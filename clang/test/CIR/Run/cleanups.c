// RUN: %run-c(-std=gnu23 -fdefer-ts)
#include "check.h"

static int trail;
static void note(int *digit) { trail = trail * 10 + *digit; }
#define NOTED(name, digit) __attribute__((cleanup(note))) int name = digit

static int leave(int how) {
  NOTED(a, 1);
  for (int i = 0; i < 1; i++) {
    NOTED(b, 2);
    NOTED(c, 3);
    if (how == 0)
      break;
    if (how == 1)
      continue;
    if (how == 2)
      goto out;
    if (how == 3)
      return trail;
  }
  trail = trail * 10 + 4;
out:
  return trail;
}

static void backwards(void) {
  int turns = 0;
again:;
  NOTED(a, ++turns);
  _Defer trail = trail * 10 + 9;
  if (turns < 2)
    goto again;
}

int main(void) {
  ASSERT(3241, (trail = 0, leave(0), trail));
  ASSERT(3241, (trail = 0, leave(1), trail));
  ASSERT(321, (trail = 0, leave(2), trail));
  ASSERT(321, (trail = 0, leave(3), trail));
  ASSERT(0, (trail = 0, leave(3)));
  ASSERT(9192, (trail = 0, backwards(), trail));
  ASSERT(5, (trail = 0, ({ NOTED(a, 5); a; })));
}

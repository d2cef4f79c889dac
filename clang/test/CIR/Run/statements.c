// RUN: %run-c(-std=gnu2y)
#include "check.h"

static int duff(int count) {
  int done = 0, turns = (count + 2) / 3;
  switch (count % 3) {
  case 0: do { done++;
  case 2:      done++;
  case 1:      done++;
          } while (--turns);
  }
  return done;
}

static int odd_switches(int n) {
  switch (n) {
    int hidden;
    n = -1;
  case 1 ... 3: hidden = 5; n += hidden;
  default: n++; goto done;
  case 100 ... 100000: n = 0;
  done:
    break;
  }
  switch (n)
  case 7: n = 70;
  switch (n)
    ;
  return n;
}

static int into_scopes(int n) {
  if (n)
    goto inside;
  return 1;
  n = 100;
  while (n < 3) {
    int local[4];
    if (0) {
    inside:
      local[0] = 20;
    } else {
      local[0] = 1;
    }
    n += local[0];
  }
  return n;
}

static int interpret(const char *code) {
  static const void *const targets[] = {&&stop, &&add};
  static const int distances[] = {0, &&twice - &&add};
  int value = 0;
  goto *targets[*code++];
add:
  value += 3;
  goto *(*code == 2 ? code++, &&add + distances[1] : targets[*code++]);
twice:
  value *= 2;
  goto *targets[*code++];
stop:
  return value;
}

static int named_loops(void) {
  int n = 0;
outer:
  for (int i = 0; i < 5; i++)
    for (;;) {
      if (i == 3)
        break outer;
      n++;
      continue outer;
    }
  return n;
}

static int leaves_expression(int n) { return 1 + (n ? ({ return 7; 0; }) : 2); }

void never_defined(void);

int main(void) {
  ASSERT(7, duff(7));
  ASSERT(70, odd_switches(1));
  ASSERT(51, odd_switches(50));
  ASSERT(0, odd_switches(5000));
  ASSERT(21, into_scopes(1));
  ASSERT(12, interpret("\1\1\2"));
  ASSERT(3, named_loops());
  ASSERT(7, leaves_expression(1));
  ASSERT(4, ({ __label__ l; int n = 0; l: if (++n < 4) goto l; n; }));
  ASSERT(2, ({ __label__ l; int n = 0; do { if (++n < 2) continue; l: break; } while (1); n; }));
  if (sizeof(int) == 1 && duff(1))
    never_defined();
  switch (sizeof(int)) {
  case 1: never_defined();
  }
}

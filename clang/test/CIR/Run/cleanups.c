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

// A large cleanup has one body, also inside another.
#define NOTE(digit) (trail = (trail * 10 + digit) % 1000003)
#define TURNS(body)                                                            \
  for (int i = 0; i < 3; i++) {                                                \
    _Defer { body; NOTE(1); NOTE(2); NOTE(3); NOTE(4); }                       \
    if (trail % 3 == 0)                                                        \
      break;                                                                   \
    if (trail % 3 == 1)                                                        \
      continue;                                                                \
    NOTE(5);                                                                   \
  }
static int nested(void) {
  trail = 1;
  TURNS(TURNS(TURNS(TURNS(NOTE(7)))));
  return trail;
}

// So has one that is inside several others.
static void count(int *unused) { trail++; }
#define COUNTED(name) __attribute__((cleanup(count))) int name = 0
#define EIGHT(x)                                                               \
  COUNTED(x##0); COUNTED(x##1); COUNTED(x##2); COUNTED(x##3);                  \
  COUNTED(x##4); COUNTED(x##5); COUNTED(x##6); COUNTED(x##7)

struct Result {
  long how, trail, more[2];
};

static struct Result deep(int how) {
  trail = 0;
  EIGHT(a);
  if (how == 0)
    return (struct Result){how, trail};
  for (int i = 0; i < 2; i++) {
    int sized[how];
    EIGHT(b);
    if (how == 1)
      break;
    if (how == 2)
      continue;
    if (how == 3)
      goto out;
    EIGHT(c);
    if (how == 4)
      break;
    if (how == 5)
      continue;
    if (how == 6)
      goto out;
    if (how == 7)
      goto later;
    if (how == 8)
      return (struct Result){how, trail};
  }
  trail += 100;
out:
  trail += 1000;
later:
  return (struct Result){how, trail};
}

int main(void) {
  static const int atReturn[] = {0, 1108, 1116, 1008, 1116, 1132, 1016, 16, 0};
  for (int how = 0; how < 9; how++) {
    struct Result result = deep(how);
    ASSERT(how, result.how);
    ASSERT(atReturn[how], result.trail);
    ASSERT(how == 8 ? 24 : 8, trail - result.trail);
  }
  ASSERT(649356, nested());
  ASSERT(3241, (trail = 0, leave(0), trail));
  ASSERT(3241, (trail = 0, leave(1), trail));
  ASSERT(321, (trail = 0, leave(2), trail));
  ASSERT(321, (trail = 0, leave(3), trail));
  ASSERT(0, (trail = 0, leave(3)));
  ASSERT(9192, (trail = 0, backwards(), trail));
  ASSERT(5, (trail = 0, ({ NOTED(a, 5); a; })));
}

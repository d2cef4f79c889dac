// Cleanups run when a thread's exit unwinds the stack through them.

// RUN: %run-c(-std=gnu23 -fdefer-ts -fexceptions -pthread)
// RUN: %run-c(-std=gnu23 -fdefer-ts -fexceptions -pthread -g)

// The same after the passes that move and remove code.
// RUN: clang -fclangir -std=gnu23 -fdefer-ts -fexceptions -I%S/Inputs -emit-cir %s -o - \
// RUN:   | cir-opt -cir-lowering-prepare -canonicalize -cse -cir-flatten-cfg -canonicalize -o %t.cir
// RUN: clang -O1 -pthread %t.cir -o %t && %t

#include "check.h"
#include <pthread.h>

static int trail, exitAt;
static void step(int number) {
  if (number == exitAt)
    pthread_exit(0);
}
static void note(int *digit) { trail = trail * 10 + *digit; }
static void noteAndStep(int *digit) {
  note(digit);
  step(*digit);
}
static void handler(void *digit) { note(digit); }
#define NOTED(name, digit) __attribute__((cleanup(note))) int name = digit

struct Pair {
  long a, b;
};
static struct Pair pair(int number) {
  step(number);
  return (struct Pair){number, 1};
}

static void *run(void *unused) {
  step(1);
  NOTED(a, 1);
  step(2);
  for (int i = 0; pair(3).b > i; i++) {
    int sized[exitAt + 1];
    NOTED(b, 2);
    sized[0] = i || pair(4).b ? 3 : 0;
    _Defer note(sized);
    __attribute__((cleanup(noteAndStep))) int c = 6;
    step(5);
  }
  int digit = 4;
  pthread_cleanup_push(handler, &digit);
  step(7);
  pthread_cleanup_pop(0);
  int inner = 8, outer = 9;
  _Defer {
    _Defer note(&inner);
    step(9);
    note(&outer);
  }
  step(8);
  return 0;
}

static int trailOf(int number) {
  trail = 0;
  exitAt = number;
  pthread_t thread;
  pthread_create(&thread, 0, run, 0);
  pthread_join(thread, 0);
  return trail;
}

int main(void) {
  ASSERT(632981, trailOf(0));
  ASSERT(0, trailOf(1));
  ASSERT(1, trailOf(2));
  ASSERT(1, trailOf(3));
  ASSERT(21, trailOf(4));
  ASSERT(6321, trailOf(5));
  ASSERT(6321, trailOf(6));
  ASSERT(63241, trailOf(7));
  ASSERT(632981, trailOf(8));
  ASSERT(63281, trailOf(9));
}

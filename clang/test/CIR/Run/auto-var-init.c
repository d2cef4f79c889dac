// An initialiser shows nothing of what the stack held before.
// RUN: %run-c(-ftrivial-auto-var-init=zero)
#include "check.h"

__attribute__((noinline)) static void soil(void) {
  volatile char bytes[256];
  for (int i = 0; i < 256; i++)
    bytes[i] = 0x55;
}

__attribute__((noinline)) static int peek(void *object, int offset) {
  return ((char *)object)[offset];
}

__attribute__((noinline)) static void look(int one) {
  struct {
    long a, b;
  } early = {peek(&early.b, 0), 1};
  ASSERT(0, early.a);
  struct {
    long double d;
  } padded = {one};
  ASSERT(0, peek(&padded, sizeof padded - 1));
}

int main(void) {
  soil();
  look(1);
}

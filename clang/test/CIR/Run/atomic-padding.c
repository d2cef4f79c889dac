// Initialising an atomic clears its padding, which a compare-exchange compares.
// RUN: %run-c()
#include "check.h"
#include <stdatomic.h>

__attribute__((noinline)) static void soil(void) {
  volatile char bytes[512];
  for (int i = 0; i < 512; i++)
    bytes[i] = 0x55;
}

__attribute__((noinline)) static int exchanges(void) {
  static long double one = 1;
  _Atomic long double object = 1;
  return atomic_compare_exchange_strong(&object, &one, 2);
}

int main(void) {
  soil();
  ASSERT(1, exchanges());
}

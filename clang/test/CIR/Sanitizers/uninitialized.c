// MemorySanitizer reports what stock's build reports, and nothing else.

// RUN: clang -fclangir -fverify-intermediate-code -g -fsanitize=memory -fsanitize-recover=memory %s -o %t
// RUN: not %t 2>&1 | FileCheck %s --implicit-check-not=SUMMARY
// RUN: clang -fclangir -g -O1 -fsanitize=memory %s -o %t -DSET && %t

#include <stdlib.h>

struct Padded {
  char c;
  int low : 3, unset : 4;
  long l;
};

volatile int sink;

__attribute__((noinline)) struct Padded pass(struct Padded p) { return p; }

__attribute__((no_sanitize("memory"))) void exempt(int *p) {
  if (*p)
    sink++;
}

int status(int known) {
  int result;
  if (known)
    result = 0;
  // CHECK: SUMMARY: MemorySanitizer: use-of-uninitialized-value {{.*}}uninitialized.c:[[@LINE+1]]:3
  return result;
}

int main(void) {
#ifndef SET
  status(0);
  for (int i = 0; i < 2; i++) {
    int again;
    if (!i)
      again = 1;
    // CHECK: SUMMARY: MemorySanitizer: use-of-uninitialized-value {{.*}}uninitialized.c:[[@LINE+1]]:9
    if (again)
      sink++;
  }
#endif
  struct Padded p;
  p.c = p.low = p.l = 1;
  if (pass(p).low != 1)
    return 2;
  int *heap = malloc(sizeof(int));
#ifdef SET
  *heap = 0;
#endif
  exempt(heap);
  // CHECK: SUMMARY: MemorySanitizer: use-of-uninitialized-value {{.*}}uninitialized.c:[[@LINE+1]]:7
  if (*heap)
    sink++;
}

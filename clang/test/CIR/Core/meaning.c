// A loop keeps C's meaning under the passes that trust what `affine` promises.

// RUN: %round-trip()
// RUN: %round-trip(--affine-loop-tile=tile-size=2)
// RUN: %round-trip(--affine-loop-fusion=maximal --affine-scalrep)
// RUN: %round-trip(--affine-loop-invariant-code-motion --canonicalize)
// RUN: %round-trip(--lower-affine --convert-scf-to-cf --convert-to-llvm)

#include "check.h"

int memory[64];

unsigned digest(void) {
  unsigned sum = 0;
  for (int i = 0; i < 64; ++i) {
    sum = sum * 3 + memory[i];
    memory[i] = i;
  }
  return sum % 1000;
}

static void scale(int *a, int *by, int n) {
  for (int i = 0; i < n; ++i)
    a[i] *= by[0];
}

void two_steps(int *a, int *b, int *c) {
  for (int i = 0; i < 8; ++i)
    b[i] = a[i] + 1;
  for (int i = 0; i < 8; ++i)
    c[i] = b[i] * 2;
}

// With more columns than the stride, rows overlap.
void rows(int *a, int stride, int columns) {
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < columns; ++j)
      a[i * stride + j] = a[i * stride + j] * 2 + i;
}

void window(int *a, int from, int to) {
  for (int i = from; i < to; ++i)
    a[i] = -i;
}

void wrapping(int *a, unsigned char offset) {
  for (int i = 0; i < 4; ++i)
    a[(unsigned char)(i + offset)] += 5;
}

int count(unsigned long from, unsigned long to) {
  int n = 0;
  for (unsigned long i = from; i < to; ++i)
    ++n;
  return n;
}

int last(int n) {
  int i;
  for (i = n; i > 0; i -= 3)
    memory[i] = i;
  return i;
}

int wide(long long a, __int128 b) {
  switch (a) {
  case -1:
    return 1;
  case 1LL << 32:
    return 2;
  }
  switch (b) {
  case (__int128)1 << 64:
    return 3;
  }
  return 0;
}

int shifted(int n, int bits) {
  for (int i = 0; i < n; ++i)
    memory[i] = bits < 31 && i < (1 << bits) ? 1 : 2;
  return memory[1];
}

unsigned char square[4][4];
int flat(int n) {
  unsigned char *all = (unsigned char *)square;
  int sum = 0;
  for (int i = 0; i < n; ++i) {
    square[1][0] = 1;
    all[i] = 9;
    sum += square[1][0];
  }
  return sum;
}

int unrolled(int n) {
  int sum = 0;
  for (int i = 0; i + 3 < n; i += 4)
    sum += i + 1;
  return sum;
}

__attribute__((optnone, noinline)) int local(int i) {
  int some[4];
  some[i] = 7;
  return some[2];
}

int main(void) {
  digest();
  unsigned untouched = digest();
  scale(memory, memory + 2, 5);
  ASSERT(16, memory[4]);
  digest();
  scale(memory, memory + 7, 5);
  ASSERT(28, memory[4]);
  digest();
  two_steps(memory, memory + 32, memory + 1);
  ASSERT(16, memory[8]);
  digest();
  rows(memory, 1, 6);
  ASSERT(59, memory[3]);
  digest();
  window(memory + 8, -3, 2);
  ASSERT(3, memory[5]);
  digest();
  static int bytes[256];
  wrapping(bytes, 254);
  ASSERT(10, bytes[255] + bytes[1]);
  ASSERT(0, count(-1, 5));
  ASSERT(3, count(-4, -1));
  ASSERT(-2, last(7));
  ASSERT(-5, last(-5));
  ASSERT(untouched, digest());
  ASSERT(2, shifted(3, 40));
  ASSERT(24, flat(16));
  ASSERT(6, unrolled(11));
  ASSERT(15, unrolled(12));
  ASSERT(7, local(2));
  ASSERT(1230, wide(-1, 0) * 1000 + wide(1LL << 32, 0) * 100 +
                   wide(0, (__int128)1 << 64) * 10 + wide(0, 0));
}

// Microsoft's intrinsics for x86-64 give the values that they do in stock Clang.

// REQUIRES: x86-64-host
// DEFINE: %{build} = -w -fms-extensions -mcx16 -Wno-implicit-function-declaration -I%S/../../Run/Inputs %s -o %t && %t
// RUN: %stock-clang %{build}
// RUN: clang -fclangir -fverify-intermediate-code %{build}
// RUN: clang -fclangir -fverify-intermediate-code -O2 %{build}

// RUN: not clang -fclangir -fms-extensions --target=aarch64-linux-gnu -DOTHER -S %s -o %t.s 2>&1 | FileCheck %s
#ifdef OTHER
// CHECK: run-microsoft.c:[[@LINE+1]]:{{[0-9]+}}: error: the builtin '_bittest' is not supported
int test(int *bits) { return _bittest(bits, 3); }
#else
#include "check.h"

volatile unsigned long long one = 1;

static void integers(void) {
  unsigned index = 77;
  ASSERT(0, _BitScanForward(&index, one - 1));
  ASSERT(77, index);
  ASSERT(1, _BitScanForward(&index, one * 24));
  ASSERT(3, index);
  ASSERT(1, _BitScanReverse64(&index, one << 40 | 1));
  ASSERT(40, index);
  ASSERT(-0x80000000LL * 3, __emul(one << 31, 3));
  ASSERT(0x180000000, __emulu(one << 31, 3));
  ASSERT(-1, __mulh(-one, 5));
  ASSERT(4, __umulh(-one, 5));
  unsigned long long high;
  ASSERT(-5, _umul128(-one, 5, &high));
  ASSERT(4, high);
  ASSERT(0x1f, __shiftleft128(-one, 1, 68));
  ASSERT(3ULL << 60 | 1, __shiftright128(16 * one, 3, 4));
}

static void memory(void) {
  volatile int word = 5;
  ASSERT(6, _InterlockedIncrement(&word));
  ASSERT(6, _InterlockedExchangeSub(&word, 2));
  ASSERT(4, _InterlockedCompareExchange(&word, 9, 3));
  ASSERT(4, _InterlockedCompareExchange(&word, 9, 4));
  ASSERT(9, _InterlockedXor(&word, 3));
  ASSERT(10, __iso_volatile_load32(&word));
  void *volatile pointer = 0;
  ASSERT(1, !_InterlockedExchangePointer(&pointer, (void *)&word));
  ASSERT(1, _InterlockedCompareExchangePointer(&pointer, 0, 0) == &word);

  _Alignas(16) long long pair[2] = {1, 2}, expected[2] = {0, 0};
  ASSERT(0, _InterlockedCompareExchange128(pair, 4, -3, expected));
  ASSERT(2, expected[1]);
  ASSERT(1, _InterlockedCompareExchange128(pair, 4, -3, expected));
  ASSERT(-3, pair[0]);
  ASSERT(4, pair[1]);

  int bits[2] = {0, 0};
  ASSERT(0, _bittestandset(bits, 33));
  ASSERT(2, bits[1]);
  ASSERT(1, _interlockedbittestandreset(bits, 33));
  ASSERT(0, _bittest(bits, 33));
  __stosb((unsigned char *)bits, 1, 5);
  ASSERT(1, bits[1]);
  // On Linux, the first word of a thread's segment points to itself.
  ASSERT(1, __readfsqword(0) == (unsigned long long)__builtin_thread_pointer());
}

int main(void) {
  integers();
  memory();
  int words[4] = {0};
  __cpuid(words, 1);
  // Every x86-64 has SSE2.
  ASSERT(1, words[3] >> 26 & 1);
}
#endif

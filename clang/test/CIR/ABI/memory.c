// What a callee does to its parameters and its result is never seen early, on
// targets that pass large values by copy, by reference, and big-endian.
// DEFINE: %{flags} =
// DEFINE: %{runner} =
// DEFINE: %{run} = clang -fclangir -static -fuse-ld=lld %{flags} %s -o %t && \
// DEFINE:   %{runner} %t && \
// DEFINE:   clang -fclangir -O2 -static -fuse-ld=lld %{flags} %s -o %t && \
// DEFINE:   %{runner} %t
// RUN: %{run}
// REDEFINE: %{flags} = --target=aarch64-linux-gnu
// REDEFINE: %{runner} = qemu-aarch64
// RUN: %{run}
// REDEFINE: %{flags} = --target=s390x-linux-gnu
// REDEFINE: %{runner} = qemu-s390x
// RUN: %{run}

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define OPAQUE __attribute__((noinline, weak))
static int failures;
#define ASSERT(expected, expression)                                           \
  if ((expected) != (expression))                                              \
  ++failures, printf("line %d: %s\n", __LINE__, #expression)

typedef struct { long a, b, c, d; } Big;
Big *watched;

OPAQUE Big swapWatched(void) {
  Big result;
  result.a = watched->b;
  result.b = watched->a;
  return result;
}
OPAQUE long changeBoth(Big x, Big y) {
  x.a = 50;
  watched->b = 60;
  return y.a + y.b;
}
OPAQUE Big twice(Big x) { x.a *= 2; return x; }
OPAQUE _Complex long double swapParts(_Complex long double *z) {
  _Complex long double result;
  __real__ result = __imag__ *z;
  __imag__ result = __real__ *z;
  return result;
}
OPAQUE long changeVariadic(int count, ...) {
  va_list list, copy;
  va_start(list, count);
  va_copy(copy, list);
  Big first = va_arg(list, Big);
  first.a = 0;
  return va_arg(copy, Big).a + first.b;
}

typedef long Aligned __attribute__((aligned(16)));
OPAQUE long lastOfSeven(int count, ...) {
  va_list list;
  va_start(list, count);
  while (--count)
    va_arg(list, long);
  return va_arg(list, Aligned);
}

typedef struct { unsigned low : 3, middle : 9; int high : 20; } Bits;
OPAQUE Bits rotate(Bits x) { return (Bits){x.middle, x.high, -x.low}; }

int main(void) {
  Big value = {1, 2};
  watched = &value;
  value = swapWatched();
  ASSERT(21, value.a * 10 + value.b);
  ASSERT(3, changeBoth(value, value));
  ASSERT(2, value.a);
  ASSERT(8, twice(twice(value)).a);
  Big unshared = {3};
  for (int i = 0; i < 2; ++i)
    ASSERT(6, twice(unshared).a);
  unshared = twice(unshared);
  ASSERT(6, unshared.a);
  ASSERT(62, changeVariadic(1, value));
  ASSERT(7, lastOfSeven(7, 1L, 2L, 3L, 4L, 5L, 6L, (Aligned)7));

  _Complex long double z = {1, 2};
  z = swapParts(&z);
  ASSERT(21, __real__ z * 10 + __imag__ z);

  Bits bits = rotate((Bits){5, 3, 300});
  unsigned word;
  memcpy(&word, &bits, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
  ASSERT(3u << 29 | 300u << 20 | 0xffffbu, word);
#else
  ASSERT(3u | 300u << 3 | 0xffffbu << 12, word);
#endif
  return failures;
}

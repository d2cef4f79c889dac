// Exclusive accesses of each width and kind of type move the right bits.

// DEFINE: %{target} =
// DEFINE: %{qemu} =
// DEFINE: %{build} = %{target} -w -static -fuse-ld=lld %s -o %t
// DEFINE: %{cir} = clang -fclangir -fverify-intermediate-code
// DEFINE: %{test} = %stock-clang -O1 %{build} && %{qemu} %t && \
// DEFINE:   %{cir} -O0 %{build} && %{qemu} %t && %{cir} -O2 %{build} && %{qemu} %t

// REDEFINE: %{target} = --target=aarch64-linux-gnu
// REDEFINE: %{qemu} = qemu-aarch64
// RUN: %{test}
// REDEFINE: %{target} = --target=arm-linux-gnueabihf -march=armv8-a
// REDEFINE: %{qemu} = qemu-arm
// RUN: %{test}

#include <assert.h>

// The neighbours show a store that is too wide.
#define SWAP(load, store, type, before, after)                                 \
  do {                                                                         \
    static type cells[3] = {before, before, before};                           \
    type old;                                                                  \
    do                                                                         \
      old = load(&cells[1]);                                                   \
    while (store(after, &cells[1]));                                           \
    assert(old == (type)before && cells[1] == (type)after);                    \
    assert(cells[0] == (type)before && cells[2] == (type)before);              \
  } while (0)
#define CHECK(...)                                                             \
  SWAP(__builtin_arm_ldrex, __builtin_arm_strex, __VA_ARGS__);                 \
  SWAP(__builtin_arm_ldaex, __builtin_arm_stlex, __VA_ARGS__)

int first, second;

int main(void) {
  CHECK(_Bool, 1, 0);
  CHECK(signed char, -3, -100);
  CHECK(unsigned short, 0xfedc, 0x8123);
  CHECK(int, -5, 0x12345678);
  CHECK(long long, -0x123456789a, 0x1122334455667788);
  CHECK(float, 1.5f, -2.25f);
  CHECK(double, 0.1, -1e100);
  CHECK(int *, &first, &second);
#ifdef __aarch64__
  CHECK(__int128, (((__int128)7 << 64) + 9), (((__int128)11 << 64) + 13));
  CHECK(long double, 0.1L, -0.3L);
#else
  SWAP(__builtin_arm_ldrexd, __builtin_arm_strexd, long long, -7, 1LL << 40);
#endif

  // Nothing is stored once the monitor is cleared.
  __builtin_arm_ldrex(&first);
  __builtin_arm_clrex();
  assert(__builtin_arm_strex(1, &first) == 1 && first == 0);
}

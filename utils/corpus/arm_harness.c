// Calls each function of "tests.inc" on random and edge values, and prints its
// name with a hash of all that it wrote, or with "illegal" if the processor
// lacks one of its instructions.

#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#define TEST(name) void test_##name(char *in, char *out);
#include "tests.inc"
#undef TEST

static const struct {
  const char *name;
  void (*call)(char *in, char *out);
} tests[] = {
#define TEST(name) {#name, test_##name},
#include "tests.inc"
};

enum { Slot = 64, Slots = 6, Rounds = 256 };

struct Memory {
  char in[Slots][Slot];
  uint64_t out[Slots * Slot / 8];
};

static uint64_t next(void) {
  static uint64_t state = 0x9e3779b97f4a7c15;
  state ^= state << 13;
  state ^= state >> 7;
  return state ^= state << 17;
}

// Returns a lane of `bits`, as likely as not an edge for integers or floats.
static uint64_t pickLane(unsigned bits) {
  unsigned fraction = bits == 64 ? 52 : bits == 32 ? 23 : bits == 16 ? 10 : 3;
  uint64_t top = 1ULL << (bits - 1), sign = next() % 2 ? top : 0;
  uint64_t unit = 1ULL << fraction, one = top / 2 - unit;
  switch (next() % 10) {
  case 0: // Zeros, denormals, and the ends of the integers.
    return sign + next() % 3 - 1;
  case 1: // Shift counts, and indices of tables.
    return next() % (2 * bits + 5) - bits - 2;
  case 2: // The largest float, infinity, and a signalling NaN.
    return sign | (top - unit + next() % 3 - 1);
  case 3: // Floats around 1 with few digits, which give ties.
    return sign | (one - unit + next() % 32 * (unit / 8));
  case 4: // Powers of two, up to beyond the integers.
    return sign | (one + next() % (bits + 2) * unit);
  case 5: // Where narrowing saturates.
    return (1ULL << (bits / 2 - next() % 2)) - next() % 2;
  default:
    return next();
  }
}

static void fill(struct Memory *memory, unsigned round) {
  unsigned bytes = 1 << round % 4;
  for (size_t at = 0; at < sizeof *memory; at += bytes) {
    uint64_t lane = pickLane(8 * bytes);
    char *place = (char *)memory + at;
    // Comparisons need lanes that are equal to their like in another operand.
    memcpy(place, at >= Slot && next() % 8 == 0 ? place - Slot : (char *)&lane,
           bytes);
  }
}

static sigjmp_buf escape;
static void onIllegal(int number) { siglongjmp(escape, number); }

int main(void) {
  static struct Memory rounds[Rounds];
  for (unsigned round = 0; round < Rounds; ++round)
    fill(&rounds[round], round);
  // Some results are addresses, so both programs use the same one.
  struct Memory *memory =
      mmap((void *)0x20000000, sizeof *memory, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
  if (memory == MAP_FAILED)
    return perror("mmap"), 1;
  sigaction(SIGILL, &(struct sigaction){.sa_handler = onIllegal}, NULL);

  for (volatile size_t i = 0; i < sizeof tests / sizeof *tests; ++i) {
    if (sigsetjmp(escape, 1)) {
      printf("%s illegal\n", tests[i].name);
      continue;
    }
    uint64_t hash = 0;
    for (unsigned round = 0; round < Rounds; ++round) {
      *memory = rounds[round];
      tests[i].call(memory->in[0], (char *)memory->out);
      for (size_t word = 0; word < sizeof memory->out / 8; ++word) {
        hash = (hash ^ memory->out[word]) * 0xff51afd7ed558ccd;
        hash ^= hash >> 32;
      }
    }
    printf("%s %016llx\n", tests[i].name, (unsigned long long)hash);
  }
}

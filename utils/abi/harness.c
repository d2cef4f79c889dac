// Runs each generated signature in both directions, and prints a line for every
// one that damages a value. Stock Clang compiles this, with -DSIGNATURES set to
// the generated file, so the expected values do not depend on Strut.

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

struct Item {
  const void *value, *mask;
  unsigned size;
};

struct Signature {
  void (*callers[2])(void);
  // The result, and then the arguments.
  unsigned count;
  const struct Item *items;
};

#define ITEM(table, index)                                                     \
  {&expected_v##table[index], &mask##table, sizeof mask##table}
#define ROW(n, count, ...)                                                     \
  void a_call##n(void), b_call##n(void);                                       \
  static const struct Item items##n[] = {__VA_ARGS__};                         \
  static const struct Signature row##n = {                                     \
      {a_call##n, b_call##n}, count, items##n};
#define HARNESS
#define SELF expected
#include SIGNATURES

_Alignas(64) unsigned char seen[32][4096];

void scribble(void *object, unsigned size) { memset(object, 0xee, size); }

static sigjmp_buf recovery;
static void recover(int signal) { siglongjmp(recovery, 1); }

static int isIntact(const struct Item *item, const unsigned char *actual) {
  const unsigned char *value = item->value, *mask = item->mask;
  // The mask of a float lacks one bit of the exponent, so a bit that is set in
  // the value counts too.
  for (unsigned i = 0; i < item->size; ++i)
    if ((actual[i] ^ value[i]) & (mask[i] | value[i]))
      return 0;
  return 1;
}

// Returns the index of the first damaged item, or -1.
static int findDamage(const struct Signature *signature, int side) {
  const struct Item *items = signature->items;
  for (unsigned i = 0; i < signature->count; ++i)
    for (unsigned j = 0; j < items[i].size; ++j)
      seen[i][j] = ~((const unsigned char *)items[i].value)[j];
  signature->callers[side]();
  for (unsigned i = 0; i < signature->count; ++i)
    if (!isIntact(&items[i], seen[i]))
      return i;
  return -1;
}

static void check(unsigned number, int side) {
  if (sigsetjmp(recovery, 1)) {
    printf("%u %c crashes\n", number, "ab"[side]);
    return;
  }
  // The second call shows whether the first one's callee wrote to the caller's
  // objects.
  int damaged = findDamage(signatures[number], side);
  if (damaged < 0)
    damaged = findDamage(signatures[number], side);
  if (damaged == 0)
    printf("%u %c damages the result\n", number, "ab"[side]);
  else if (damaged > 0)
    printf("%u %c damages p%d\n", number, "ab"[side], damaged - 1);
}

int main(void) {
  static char stack[1 << 18];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  struct sigaction action = {.sa_handler = recover, .sa_flags = SA_ONSTACK};
  sigaction(SIGSEGV, &action, NULL);
  sigaction(SIGBUS, &action, NULL);
  sigaction(SIGILL, &action, NULL);

  unsigned count = sizeof signatures / sizeof *signatures;
  for (unsigned number = 0; number < count; ++number)
    for (int side = 0; side < 2; ++side)
      check(number, side);
  printf("checked %u\n", count);
  return 0;
}

// Runs each generated signature in both directions. Stock Clang compiles
// this, with -DSIGNATURES set to the generated file, so the expected values do
// not depend on Strut.
//
// A step is one signature in one direction. The input is the first step, in
// decimal, so that a run can go on after a crash. The output has a byte for each
// step: 0, or else 1 more than the index of the item that it damages.

__INTPTR_TYPE__ read(int, void *, __SIZE_TYPE__);
__INTPTR_TYPE__ write(int, const void *, __SIZE_TYPE__);
void *memset(void *, int, __SIZE_TYPE__);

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

int main(void) {
  unsigned step = 0, count = sizeof signatures / sizeof *signatures;
  for (char digit; read(0, &digit, 1) == 1;)
    step = step * 10 + digit - '0';
  for (; step < 2 * count; ++step) {
    // The second call shows whether the first one's callee wrote to the
    // caller's objects.
    char verdict = findDamage(signatures[step / 2], step % 2) + 1;
    if (!verdict)
      verdict = findDamage(signatures[step / 2], step % 2) + 1;
    if (write(1, &verdict, 1) != 1)
      return 1;
  }
  return 0;
}

int printf(const char *, ...);
_Noreturn void exit(int);

static void check(long long expected, long long actual, int line) {
  if (expected == actual)
    return;
  printf("line %d: expected %lld, but got %lld\n", line, expected, actual);
  exit(1);
}

#define ASSERT(expected, ...) check(expected, (__VA_ARGS__), __LINE__)
#define SAME_TEXT(a, b) (__builtin_strcmp(a, b) == 0)

extern "C" int printf(const char *, ...);
extern "C" [[noreturn]] void _Exit(int);
extern "C" int fflush(void *);

[[noreturn]] static void fail() {
  fflush(nullptr);
  _Exit(1);
}

static void check(long long expected, long long actual, int line) {
  if (expected == actual)
    return;
  printf("line %d: expected %lld, but got %lld\n", line, expected, actual);
  fail();
}

static void check(const char *expected, const char *actual, int line) {
  if (__builtin_strcmp(expected, actual) == 0)
    return;
  printf("line %d: expected \"%s\", but got \"%s\"\n", line, expected, actual);
  fail();
}

/// Keeps a literal 0 from converting to a pointer.
template <class T> static T identity(T value) { return value; }

#define ASSERT(expected, ...) check(identity(expected), (__VA_ARGS__), __LINE__)

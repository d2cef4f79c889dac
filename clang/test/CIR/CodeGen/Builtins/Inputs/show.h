// Prints expressions with their values, for a comparison with stock Clang.

int printf(const char *, ...);

static void show_bytes(const char *text, const void *object, unsigned size) {
  printf("%s =", text);
  for (unsigned i = 0; i < size; ++i)
    printf(" %02x", ((const unsigned char *)object)[i]);
  printf("\n");
}

#define SHOW(...) printf("%s = %lld\n", #__VA_ARGS__, (long long)(__VA_ARGS__))
#define SHOW_REAL(...)                                                         \
  printf("%s = %La\n", #__VA_ARGS__, (long double)(__VA_ARGS__))
#define SHOW_BYTES(...)                                                        \
  do {                                                                         \
    __auto_type shown = (__VA_ARGS__);                                         \
    show_bytes(#__VA_ARGS__, &shown, sizeof shown);                            \
  } while (0)

// A value that no constant folder can see.
#define HIDE(...)                                                              \
  ({                                                                           \
    volatile __auto_type hidden = (__VA_ARGS__);                               \
    hidden;                                                                    \
  })

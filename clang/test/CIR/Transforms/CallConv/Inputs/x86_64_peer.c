// The other side of x86_64-run.cir.
#include <stdio.h>

struct Mixed {
  float low, high;
  char tag;
};
struct Big {
  long a, b, c;
};

struct Mixed relay(struct Big, struct Mixed);
struct Mixed fetch(int, ...);

struct Big show(struct Mixed m, struct Big b) {
  printf("%g %g %c %ld %ld %ld\n", m.low, m.high, m.tag, b.a, b.b, b.c);
  return (struct Big){b.c, b.b, b.a};
}

int main(void) {
  struct Mixed m = {1.5f, 2.5f, 'x'};
  struct Big b = {3, 4, 5};
  show(relay(b, m), b);
  show(fetch(0, (struct Mixed){6, 7, 'y'}), b);
}

int printf(const char *, ...);

struct Point {
  double x;
  int y : 5, z : 9;
};
union Block {
  long words[4];
  char bytes[3];
};

static _Thread_local int calls;
static const char *const names[] = {"zero", "one" + 1};

static struct Point move(struct Point p, union Block by) {
  p.y += by.bytes[0];
  return p;
}

static int sum(int count, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, count);
  int total = 0;
  while (count--)
    total += __builtin_va_arg(list, int);
  __builtin_va_end(list);
  return total;
}

static void leave(int *slot) { __atomic_fetch_add(&calls, *slot, 0); }

int main(int argc, char **argv) {
  for (int i = 0; i < 3; ++i) {
    __attribute__((cleanup(leave))) int step = i + 1;
    int weights[argc];
    weights[0] = step;
    switch (i) {
    case 1 ... 5:
      goto done;
    }
  }
done:;
  struct Point p = move((struct Point){1.5, -4, 200}, (union Block){.bytes = "\2"});
  _Complex double z = __builtin_complex(p.x, 2.0);
  z *= z;
  printf("%s %d %d %g %d %d\n", names[argc], p.y, p.z, __imag__ z, sum(2, 3, 4), calls);
}

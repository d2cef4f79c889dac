// gdb stops, steps and prints as it does with stock Clang's code.

// RUN: %stock-clang -g -w %s -o %t
// DEFINE: %{gdb} = gdb -q -nx -batch -iex 'set print frame-arguments presence' \
// DEFINE:   -iex 'set print address off' -iex 'set print thread-events off'
// RUN: %{gdb} -x %S/Inputs/step.gdb %t > %t.expected
// RUN: clang -fclangir -fverify-intermediate-code -g -w %s -o %t
// RUN: %{gdb} -x %S/Inputs/step.gdb %t | diff -u %t.expected -
// RUN: clang -fclangir -g -w -emit-cir %s -o %t.cir && clang %t.cir -o %t
// RUN: %{gdb} -x %S/Inputs/step.gdb %t | diff -u %t.expected -

// RUN: %{gdb} -ex 'break inspect' -ex run -ex 'print *shape' \
// RUN:   -ex 'print shape->sides' -ex 'print big.values' -ex backtrace -ex up \
// RUN:   -ex 'print row' %t | FileCheck %s
// CHECK: $1 = {name = "square", sides = 4, turn = -2, colour = Green}
// CHECK: $2 = 4
// CHECK: $3 = {1, 2, 3, 4}
// CHECK: #0 inspect
// CHECK: #1 arrays
// CHECK: #2 main
// CHECK: $4 = {0, 1, 4}

#define TWICE(statement)                                                       \
  do {                                                                         \
    statement;                                                                 \
    statement;                                                                 \
  } while (0)

struct Shape {
  const char *name;
  unsigned sides : 3;
  int turn : 5;
  enum { Red, Green } colour;
};
struct Big {
  long values[4];
};
volatile int done, total;

int inspect(struct Shape *shape, struct Big big) {
  return shape->sides + big.values[1];
}

struct Big make(long first) {
  struct Big big = {{first, 2, 3, 4}};
  return big;
}

void arrays(int n) {
  int row[n];
  for (int i = 0; i < n; i++)
    row[i] = i * i;
  struct Shape shape = {"square", 4, -2, Green};
  total += inspect(&shape,
                   make(1));
}

int sign(int x) {
  if (x < 0)
    return -1;
  else if (x == 0) {
    total++;
  } else {
    return 1;
  }
  return 0;
}

int constants(int x) {
  if (x)
    return 0;
  total++;
  return 1;
}

void early(int x) {
  if (x)
    return;
  total++;
}

void release(int *p) {
  total += *p;
}

void loops(int n) {
  while (n > 0) {
    n--;
    if (n == 2)
      continue;
    if (n == 1 &&
        total > 0)
      break;
  }
  do {
    n++;
  } while (n < 3);
  for (;;) {
    int guard __attribute__((cleanup(release))) = n;
    if (!n--)
      break;
  }
  for (n = 0;
       n < 2;
       n++) {
    TWICE(total++);
  }
  while (1) {
    if (n++ > 2)
      goto out;
  }
out:
  total = n > 1 || total
              ? sign(n)
              : 0;
}

int choose(int x) {
  int result;
  switch (x) {
  case 0:
    result = 1;
    break;
  case 1:
  case 2: {
    result = 2;
  }
  default:
    result = 3;
  }
  return result;
}

int main(void) {
  arrays(3);
  for (int i = -1; i < 2; i++) {
    sign(i);
    early(i);
    constants(i);
    choose(i);
  }
  loops(4);
  done = 1;
  return 0;
}

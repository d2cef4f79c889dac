// Wherever gdb is stopped, a static variable is that of its own file.

// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: clang %{split} -g -fuse-ld=lld other.c main.c -o run
// RUN: llvm-dwarfdump --verify --quiet run
// RUN: gdb -q -nx -batch -ex 'break inner' -ex run -ex bt -ex 'print total' -ex 'print *point' \
// RUN:   -ex 'print calls' -ex 'print (int)Green' -ex up -ex 'print total' ./run | FileCheck %s

// CHECK:      #0 inner (point={{.*}}) at main.c:8
// CHECK-NEXT: #1 {{.*}} in outer (x=3) at main.c:13
// CHECK-NEXT: #2 {{.*}} in main () at main.c:15
// CHECK-NEXT: $1 = 8
// CHECK-NEXT: $2 = {x = 3, y = 4}
// CHECK-NEXT: $3 = 20
// CHECK-NEXT: $4 = 1
// CHECK:      $5 = 8

//--- other.c
static int total = 1000;
int other(void) { return total++; }
//--- main.c
enum Colour { Red, Green };
struct Point { int x, y; };
static int total = 5;

static char unused; int earlier(enum Colour colour) { (void)unused; return total + colour; }
static int inner(struct Point *point) {
  static int calls = 20;
  return total + point->y + calls++;
}
static int outer(int x) {
  struct Point point = {x, 4};
  total += x, (void)unused;
  return inner(&point);
}
int main(void) { return outer(3) - 32; }

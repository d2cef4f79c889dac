// RUN: %run-c(-std=gnu17 -D_FORTIFY_SOURCE=2)
// RUN: %run-c(-std=gnu17 -fextend-variable-liveness)
#include "check.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct mixed { double d; int i; };
struct large { long v[5]; };

int later();
int old_style(c, f) char c; float f; { return c + f; }

static long take(int count, va_list list) {
  long total = 0;
  while (count--)
    total += va_arg(list, struct mixed).i + va_arg(list, long double);
  return total + va_arg(list, struct large).v[4];
}

static long forward(int count, ...) {
  va_list list;
  va_start(list, count);
  long total = take(count, list);
  va_end(list);
  return total;
}

inline int c99_inline(void) { return 1; }
extern int c99_inline(void);
extern inline __attribute__((gnu_inline)) int replaced(void) { return 2; }
int replaced(void) { return 2; }

// An inline definition of a builtin serves direct calls, whatever its linkage.
extern inline __attribute__((always_inline)) int abs(int n) { return 42; }

int target(void) { return 3; }
int other_name(void) __attribute__((alias("target")));
int weak_name(void) __attribute__((weak, alias("target")));
int through_weak(void) __attribute__((alias("weak_name")));
int renamed(void) __asm__("target");
int missing(void) __attribute__((weak));
static int maybe(void) __attribute__((weakref("also_missing")));
static int (*resolve(void))(void) { return target; }
int resolved(void) __attribute__((ifunc("resolve")));
__attribute__((overloadable)) static int which(int) { return 1; }
__attribute__((overloadable)) static int which(double) { return 2; }

static int order;
__attribute__((constructor(200))) static void second(void) { order = order * 10 + 2; }
__attribute__((constructor(101))) static void first(void) { order = 1; }

typedef union __attribute__((transparent_union)) { int *i; long *l; } any_pointer;
static int read_any(any_pointer p) { return *p.i; }
static long room(char *const p __attribute__((pass_object_size(0)))) { return __builtin_object_size(p, 0); }

static long count_down(long n, long total) {
  long next = n - 1;
  if (!n)
    return total;
  __attribute__((musttail)) return count_down(next, total + 1);
}

static jmp_buf back;

int main(void) {
  ASSERT(5, later(2, 3.0));
  ASSERT(7, old_style(3, 4.5));
  ASSERT(20, forward(2, (struct mixed){0, 1}, 2.0L, (struct mixed){0, 3}, 4.0L, (struct large){.v[4] = 10}));
  ASSERT(3, c99_inline() + replaced());
  ASSERT(12, other_name() + through_weak() + renamed() + resolved());
  ASSERT(42, abs(order));
  ASSERT(0, missing || maybe);
  ASSERT(2, which(1.0));
  ASSERT(12, order);
  ASSERT(12, read_any(&order));
  ASSERT(10000000, count_down(10000000, 0));

  char text[16];
  ASSERT(13, room(text + 3));
  ASSERT(5, snprintf(text, sizeof text, "%d %s", 12, "ab"));
  ASSERT(1, SAME_TEXT(strcat(text, "!"), "12 ab!"));

  volatile int jumps = 0;
  if (setjmp(back) < 3)
    longjmp(back, ++jumps);
  ASSERT(3, jumps);
}

int later(int a, double b) { return a + b; }

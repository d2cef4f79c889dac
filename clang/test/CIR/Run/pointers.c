// RUN: %run-c(-std=gnu2y)
#include "check.h"
#include <stddef.h>

struct table { char tag; int rows[4][3]; };

static int sum(int n, int m, int grid[n][m]) {
  int total = 0;
  for (int(*row)[m] = grid; row < grid + n; ++row)
    total += (*row)[m - 1];
  return total;
}

static int stack_is_reused(int n) {
  int turns = 0;
again:;
  char buffer[n];
  __asm__ volatile("" : : "r"(buffer) : "memory");
  if (++turns < 1000)
    goto again;
  return turns;
}

int main(void) {
  int a[5] = {0, 10, 20, 30, 40}, *p = a + 4, i = 2;
  unsigned back = 3;
  ASSERT(10, *(p - back));
  ASSERT(20, i[a]);
  ASSERT(-4, a - p);
  ASSERT(30, *--p);
  ASSERT(4, (void *)(p + 1) - (void *)p);
  ASSERT(32, offsetof(struct table, rows[i][1]));
  ASSERT(4, (long)&((struct table *)0)->rows);
  ASSERT(-1, (long)(char *)-1);
  ASSERT(1, ({ typeof(nullptr) none = nullptr; p = none; !p; }));

  int n = 3, grid[n][n + 1];
  for (i = 0; i < n; i++)
    grid[i][n] = i + 1;
  ASSERT(6, sum(n, n + 1, grid));
  ASSERT(48, sizeof grid);
  ASSERT(3, _Countof(grid));
  ASSERT(2, &grid[2] - grid);
  ASSERT(12, ({ typedef int row[n++]; n = 100; sizeof(row); }));
  ASSERT(0, ({ int zeros[n] = {}; zeros[99]; }));
  // A thousand of these at once would overflow the stack.
  ASSERT(1000, stack_is_reused(1 << 20));
}

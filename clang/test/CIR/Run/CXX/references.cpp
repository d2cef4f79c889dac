// References, and expressions that are lvalues only in C++.
// RUN: %run-cxx(-std=c++20)
#include "check.h"

static int &larger(int &a, int &b) { return a > b ? a : b; }
static int kind(int &) { return 1; }
static int kind(const int &) { return 2; }
static int kind(int &&) { return 3; }
static int last(int (&values)[3]) { return values[2]; }
static int twice(int n) { return 2 * n; }
static int orSeven(const int &n = 7) { return n; }

int global = 5;
int &toGlobal = global;
const int &toTemporary = 6;

struct Holder {
  int &held;
  int low : 4, high : 4;
};

int main() {
  int a = 1, b = 2, values[3] = {4, 5, 6};
  ASSERT(9, larger(a, b) = 9, b);
  ASSERT(3, ++++a, a);
  ASSERT(8, (a = 4) *= 2, a);
  ASSERT(1, (a, b) = 1, b);
  ASSERT(1, kind(a));
  ASSERT(2, kind(toTemporary));
  ASSERT(3, kind(static_cast<int &&>(a)));
  ASSERT(6, last(values));
  ASSERT(7, orSeven());
  ASSERT(11, toGlobal += toTemporary, global);

  int (&function)(int) = twice;
  ASSERT(16, function(a));
  const long &converted = a;
  ASSERT(8, a = 0, converted);

  Holder holder = {a, 1, 2}, copy = holder;
  ASSERT(12, copy.held = 12, a);
  ASSERT(-3, (b, holder.low) = 13, holder.low);
  ASSERT(2, holder.high);
  ASSERT(12, reinterpret_cast<unsigned &>(a));
}

// Three-way comparison, and the operators that are rewritten to it.
// RUN: %run-cxx(-std=c++20)
#include "check.h"
#include <compare>

template <class T> static char order(T a, T b) {
  auto result = a <=> b;
  return result < 0 ? '<' : result > 0 ? '>' : result == 0 ? '=' : '?';
}

struct Base {
  int major;
  auto operator<=>(const Base &) const = default;
};
struct Version : Base {
  int parts[2];
  double weight;
  auto operator<=>(const Version &) const = default;
};
struct Number {
  std::weak_ordering operator<=>(int other) const { return value <=> other; }
  bool operator==(int other) const { return value == other; }
  int value;
};
enum class Level : unsigned char { low = 1, high = 200 };

int main() {
  double nan = __builtin_nan("");
  int values[2];
  ASSERT('<', order(-1, 1));
  ASSERT('>', order(~0u, 1u));
  ASSERT('=', order(0.0, -0.0));
  ASSERT('?', order(nan, 1.0));
  ASSERT('>', order(true, false));
  ASSERT('<', order(Level::low, Level::high));
  ASSERT('>', order(values + 1, values + 0));
  ASSERT('<', order<Version>({1, {9, 9}}, {2, {0, 0}}));
  ASSERT('>', order<Version>({1, {2, 4}}, {1, {2, 3}}));
  ASSERT('?', order<Version>({1, {2, 3}, nan}, {1, {2, 3}}));
  ASSERT(true, Version{1, {2, 3}} == Version{1, {2, 3}});
  ASSERT(true, 1 < Number{2});
  ASSERT(false, 2 != Number{2});
}

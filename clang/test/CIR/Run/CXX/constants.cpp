// What is evaluated while compiling, and how it is laid out.
// RUN: %run-cxx(-std=c++23)
#include "check.h"

struct Shape {
  constexpr virtual int sides() const { return 0; }
};
struct Named {
  const char *name;
};
struct Square : Named, Shape {
  constexpr Square(int size) : Named{"square"}, size(size) {}
  constexpr int sides() const override { return 4; }
  int size;
  const int &alias = size;
};
struct Cache {
  mutable int hits;
};
struct Table {
  int squares[20];
};

consteval Table makeTable() {
  Table table{};
  for (int i = 0; i < 20; ++i)
    table.squares[i] = i * i;
  return table;
}
consteval int cube(int n) { return n * n * n; }
constexpr int when() {
  if consteval {
    return 1;
  }
  return 2;
}
static int line(int number = __builtin_LINE()) { return number; }

// A dynamic initialiser sees a constant one that comes after it.
extern Square square;
int seen = square.alias + static_cast<Shape &>(square).sides();
constinit Square square(30);
constinit const Named *base = &square;
constexpr Cache cache{1};
constexpr Table table = makeTable();
constinit int atCompileTime = when();

int main(int argc, char **) {
  ASSERT(34, seen);
  ASSERT("square", base->name);
  ASSERT(2, ++cache.hits);
  ASSERT(361, table.squares[argc + 18]);
  ASSERT(4, makeTable().squares[argc + 1]);
  ASSERT(27, cube(3));
  ASSERT(1, atCompileTime);
  ASSERT(2, when());
  ASSERT(__LINE__, line());
  Square local(5);
  ASSERT(6, ++local.size, local.alias);
}

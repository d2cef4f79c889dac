// Captures, and the ways to call a closure.
// RUN: %run-cxx(-std=c++23)
#include "trace.h"

struct Counter {
  auto byPointer() { return [this] { return ++count; }; }
  auto byCopy() { return [*this]() mutable { return ++count; }; }
  int count = 0;
  int doubled = [this] { return count * 2; }();
};

template <class... T> static int sum(T... values) {
  return [... copies = values] { return (copies + ...); }();
}

int main(int argc, char **) {
  int n = 1, values[2][2] = {{1, 2}, {3, 4}}, sized[argc + 2];
  auto copies = [=] { return n + values[1][1]; };
  auto refers = [&] { return n + values[1][1]; };
  n = 10, values[1][1] = 40;
  ASSERT(5, copies());
  ASSERT(50, refers());
  ASSERT(12, [n]() mutable { return ++n, [&] { return ++n; }(); }());
  ASSERT(10, n);
  ASSERT(11, [&alias = n] { ++alias; }(), n);
  ASSERT(3 * sizeof(int), [&] { return sizeof sized; }());
  ASSERT(6, sum(1, 2, 3));
  ASSERT(8, [](auto a, auto b) { return a + b; }(3, 5.5));
  ASSERT(120, [](this auto self, int k) -> int { return k ? k * self(k - 1) : 1; }(5));
  ASSERT(4, [](int k) static { return k * k; }(2));

  Counter counter{5};
  ASSERT(10, counter.doubled);
  ASSERT(6, counter.byCopy()());
  ASSERT(6, counter.byPointer()());
  ASSERT(6, counter.count);

  Noted (*function)(Noted) = [](Noted object) { return Noted(object.get() + 1); };
  int (*generic)(int) = [](auto k) { return -k; };
  ASSERT("ABba", TRACE(function('A')));
  ASSERT(-3, generic(3));
  ASSERT("AA=;aa", TRACE(Noted a('A'); auto f = [a] {}; note(';')));
  ASSERT("Aa!", TRACE([a = Noted('A'), b = thrown()] {}));
}

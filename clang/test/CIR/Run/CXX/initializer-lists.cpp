// std::initializer_list, and the array behind it.
// RUN: %run-cxx(-std=c++20)
#include "trace.h"
#include <initializer_list>

template <class T> using List = std::initializer_list<T>;

static int digits(List<int> list) {
  int number = 0;
  for (int digit : list)
    number = number * 10 + digit;
  return number;
}
static void take(List<Noted> list) { note(list.end()[-1].get()); }

struct Sized {
  Sized(List<int> list) : size(list.size()) {}
  Sized(int, int) : size(-1) {}
  int size;
};

List<int> constant = {4, 5, 6};
List<List<int>> nested = {{1}, {digits(constant), 3}};

int main(int argc, char **) {
  ASSERT(0, digits({}));
  ASSERT(123, digits({argc, ++argc, ++argc}));
  ASSERT(456, digits(constant));
  ASSERT(4563, digits(nested.begin()[1]));
  ASSERT(2, Sized{1, 2}.size);
  ASSERT(-1, Sized(1, 2).size);
  ASSERT("ABBba;", TRACE(take({'A', 'B'}); note(';')));
  ASSERT("AB;ba", TRACE(List<Noted> list = {'A', 'B'}; note(';')));
  ASSERT("ABba!", TRACE(take({'A', 'B', thrown()})));
  ASSERT("AAa", TRACE(argc ? take({'A'}) : take({'B'})));
}

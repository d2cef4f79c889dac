// Templates and inline entities are one across files, also with stock Clang's.
// RUN: %stock-clang++ -std=c++20 -DOTHER -c %s -o %t.o
// RUN: %run-cxx(-std=c++20 %t.o)

inline int made;
inline int inlineVariable = ++made;
template <class T> int variableTemplate = (++made, sizeof(T));
inline int &inlineLocal() {
  static int value = (++made, 5);
  return value;
}

template <class T> struct Box {
  Box(T value) : value(value) {}
  virtual ~Box() {}
  virtual T get() { return value; }
  T value;
  static inline int member = (++made, 7);
};
extern template struct Box<long>;

struct Point {
  int x, y;
};
template <Point P> const Point *object() { return &P; }

struct Addresses {
  const void *variable, *instance, *local, *member, *object;
};
static Addresses here() {
  return {&inlineVariable, &variableTemplate<short>, &inlineLocal(),
          &Box<int>::member, object<Point{1, 2}>()};
}

#ifdef OTHER
template struct Box<long>;
Addresses there() { return here(); }
#else
#include "Inputs/check.h"
Addresses there();

template <int N> int factorial() {
  if constexpr (N == 0)
    return 1;
  else
    return N * factorial<N - 1>();
}

int main() {
  ASSERT(true, here().variable == there().variable);
  ASSERT(true, here().instance == there().instance);
  ASSERT(true, here().local == there().local);
  ASSERT(true, here().member == there().member);
  ASSERT(true, here().object == there().object);
  ASSERT(5, made);
  ASSERT(2, variableTemplate<short>);
  ASSERT(7, Box<int>::member);
  ASSERT(2, object<Point{1, 2}>()->y);
  ASSERT(9, (new Box<long>(9))->get());
  ASSERT(24, factorial<4>());
}
#endif

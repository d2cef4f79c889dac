// Pointers to members. The null pointer to a field is -1, wherever it is.
// RUN: %run-cxx(-std=c++20)
#include "check.h"

struct Front {
  virtual int first() { return 1; }
  long front = 10;
};
struct Back {
  virtual int dynamic(int n) { return n; }
  int plain(int n) { return back + n; }
  int back = 20;
};
struct Both : Front, Back {
  int dynamic(int n) override { return own + n; }
  int own = 30;
};

struct Point {
  int x, y;
};
using Field = int Point::*;
struct Holder {
  int before;
  Field fields[2];
};
struct Derived : Point, Holder {};
struct Shared : virtual Holder {};
union Either {
  Field field;
  long number;
};

Field globalField, globalFields[40] = {&Point::y};
Derived globalDerived;
Either globalEither;
thread_local Holder ownHolder;

template <class T> static T hide(T value) {
  volatile T copy = value;
  return copy;
}
static long bits(Field field) { return __builtin_bit_cast(long, field); }

int main() {
  Point point = {1, 2};
  ASSERT(2, point.*hide(&Point::y));
  ASSERT(7, (&point)->*hide(&Point::x) = 7, point.x);
  ASSERT(true, !!hide(&Point::x));
  ASSERT(-1, bits(nullptr));
  ASSERT(-1, bits(Field()));
  ASSERT(-1, bits(globalField));
  ASSERT(4, bits(globalFields[0]));
  ASSERT(-1, bits(globalFields[39]));
  ASSERT(-1, bits(globalDerived.fields[1]));
  ASSERT(-1, bits(globalEither.field));
  ASSERT(-1, bits(ownHolder.fields[1]));
  ASSERT(-1, bits(Derived().fields[1]));
  ASSERT(-1, bits(Shared().fields[1]));
  ASSERT(-1, bits(Holder{hide(1)}.fields[1]));
  ASSERT(-1, bits((new Derived())->fields[0]));
  ASSERT(-1, bits((new Holder[hide(3)]())[2].fields[1]));
  ASSERT(-1, bits((new Field[hide(3)]{&Point::x})[2]));

  Both both;
  int Both::*field = hide(&Back::back);
  ASSERT(20, both.*field);
  ASSERT(30, static_cast<Back &>(both).*static_cast<int Back::*>(hide(&Both::own)));
  ASSERT(false, !!(field = hide<int Back::*>(nullptr)));

  int (Both::*method)(int) = hide(&Back::plain);
  ASSERT(21, (both.*method)(1));
  ASSERT(true, method == &Back::plain);
  ASSERT(31, method = hide(&Back::dynamic), (both.*method)(1));
  ASSERT(true, method != &Back::plain);
  ASSERT(32, (static_cast<Back &>(both).*static_cast<int (Back::*)(int)>(method))(2));
  ASSERT(true, !!hide(&Front::first));
  ASSERT(true, (method = hide<int (Back::*)(int)>(nullptr)) == nullptr);
}

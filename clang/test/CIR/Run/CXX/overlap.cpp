// An initialiser list writes only the bytes that its object owns.
// RUN: %run-cxx(-std=c++20)
#include "check.h"
#include <new>

struct Empty {
  ~Empty() {}
};
static Empty makeEmpty() { return Empty{}; }
struct OverEmpty {
  int number = -1;
  [[no_unique_address]] Empty empty = makeEmpty();
};

struct Padded {
  int number = 0;
  char letter = 0;
  ~Padded() {}
};
static Padded makePadded() { return Padded{1, 2}; }
struct Base {
  char inPadding = 7;
};
struct OverBase : virtual Base {
  [[no_unique_address]] Padded padded = makePadded();
};
struct OverMember {
  [[no_unique_address]] Padded padded;
  char inPadding = 7;
};

struct Setter {
  Setter(int &number) { number += 5; }
};
struct SetLater {
  int number;
  [[no_unique_address]] Setter setter = Setter(number);
};

// The bit-field's storage unit takes in the empty member.
struct AfterBits {
  long bits : 40;
  struct {} empty;
};

int main() {
  AfterBits first = {-2, {}}, second = {3, {}};
  first.empty = second.empty;
  ASSERT(-2, first.bits);
  OverEmpty empty;
  ASSERT(-1, empty.number);
  OverBase base;
  ASSERT(7, base.inPadding);
  OverMember member;
  new (&member.padded) Padded{1, 2};
  ASSERT(7, member.inPadding);
  SetLater later{0};
  ASSERT(5, later.number);
}

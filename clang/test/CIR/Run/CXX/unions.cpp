// Unions that are value-initialised or copied by a defaulted function.
// RUN: %run-cxx(-std=c++20)
#include "check.h"

struct Holder {
  int field;
};
union Member {
  int Holder::*pointer;
  long bits;
};
struct Outer {
  Member member;
  int rest[9];
};

union Copied {
  int number;
  Copied(int number) : number(number) {}
  Copied(const Copied &);
  Copied &operator=(const Copied &);
};
Copied::Copied(const Copied &) = default;
Copied &Copied::operator=(const Copied &) = default;

int main() {
  Member one{}, many[9] = {};
  Outer outer{{}, {1, 2, 3, 4, 5, 6, 7, 8, 9}};
  ASSERT(true, !one.pointer && !many[8].pointer && !outer.member.pointer);

  Copied source(1234), assigned(1), copy(source);
  assigned = source;
  ASSERT(1234, copy.number);
  ASSERT(1234, assigned.number);
}

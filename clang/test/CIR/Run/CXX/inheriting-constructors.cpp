// An inherited constructor gets its arguments as they are, with no copy.
// RUN: %run-cxx(-std=c++20)
#include "trace.h"

struct [[clang::trivial_abi]] Handle {
  ~Handle() { note('h'); }
};

struct Base {
  Base(Noted object) { note(object.get()); }
  Base(Handle) { note('H'); }
  Base(int count, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, count);
    while (count--)
      note(__builtin_va_arg(list, int));
    __builtin_va_end(list);
  }
  ~Base() { note('-'); }
};
struct Derived : Base {
  using Base::Base;
  Noted member = 'M';
};
struct Shared : virtual Base {
  using Base::Base;
  Noted member = 'S';
};
struct Further : Shared {
  using Shared::Shared;
};
struct Fails : Base {
  using Base::Base;
  char member = thrown();
};

int main() {
  ASSERT("AAMa;m-", TRACE(Derived d(Noted('A')); note(';')));
  ASSERT("XYM;m-", TRACE(Derived d(2, 'X', 'Y'); note(';')));
  ASSERT("HhM;m-", TRACE(Derived d(Handle{}); note(';')));
  ASSERT("AASa;s-", TRACE(Further f(Noted('A')); note(';')));
  ASSERT("XS;s-", TRACE(Further f(1, 'X'); note(';')));
  ASSERT("AA-a!", TRACE(Fails f(Noted('A'))));
  ASSERT("X-!", TRACE(Fails f(1, 'X')));
}

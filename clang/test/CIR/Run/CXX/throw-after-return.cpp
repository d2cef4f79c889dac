// If a destructor throws after `return`, the result is destroyed. Stock Clang
// leaks it.
// RUN: %run-cir(-std=c++20)
#include "trace.h"

struct Throws {
  ~Throws() noexcept(false) { note('t'), fails && thrown(); }
  bool fails = true;
};

static Noted local(bool fails) {
  Throws t{fails};
  return 'R';
}

static Noted temporary() { return Throws(), 'R'; }

static Noted namedFirst() {
  Noted result('R');
  Throws t;
  return result;
}

static Noted namedLast() {
  Throws t;
  Noted result('R');
  return result;
}

static Noted again() {
  try {
    Throws t;
    return 'R';
  } catch (int) {
    note('.');
  }
  return 'S';
}

int main() {
  ASSERT("Rt;r", TRACE(Noted r = local(false); note(';')));
  ASSERT("Rtr!", TRACE(local(true)));
  ASSERT("Rtr!", TRACE(temporary()));
  ASSERT("Rtr!", TRACE(namedFirst()));
  ASSERT("Rtr!", TRACE(namedLast()));
  ASSERT("Rtr.S;s", TRACE(Noted s = again(); note(';')));
}

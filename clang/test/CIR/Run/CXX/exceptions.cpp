// Throwing, matching, unwinding and rethrowing.
// RUN: %run-cxx(-std=c++20)
#include "trace.h"

struct Front {
  int front = 1;
};
struct Back {
  int back = 2;
};
struct Both : Front, Back {};
static Both both;

template <class T> static int caught(T value) {
  try {
    try {
      throw value;
    } catch (int n) {
      return n;
    } catch (Back *const &pointer) {
      return pointer ? pointer->back * 10 : -1;
    }
  } catch (Back &object) {
    return object.back * 100;
  } catch (double number) {
    return number * 2;
  } catch (...) {
    return 0;
  }
}

struct Rethrows {
  Rethrows() try : a('A'), b(thrown()) {
  } catch (int) {
    note('.');
  }
  Noted a, b;
};
struct Throws {
  ~Throws() noexcept(false) { note('t'), thrown(); }
};
struct Swallows {
  ~Swallows() {
    try {
      throw 'x';
    } catch (char c) {
      note(c);
    }
  }
};

int main() {
  ASSERT(7, caught(7));
  ASSERT(20, caught(&both));
  ASSERT(-1, caught(nullptr));
  ASSERT(200, caught(both));
  ASSERT(3, caught(1.5));
  ASSERT(0, caught(7L));

  ASSERT("ABba!", TRACE(Noted a('A'), b('B'); thrown(); Noted c('C')));
  ASSERT("AEa.e;", TRACE(try { Noted a('A'); throw Noted('E'); } catch (Noted &) { note('.'); } note(';')));
  ASSERT("EE=.ee", TRACE(try { throw Noted('E'); } catch (Noted copy) { note('.'); }));
  ASSERT("EF.f", TRACE(try { try { throw Noted('E'); } catch (Noted &e) { note(++e.name); throw; } } catch (Noted &) { note('.'); }));
  ASSERT("Ee!", TRACE(try { throw Noted('E'); } catch (...) { thrown(); }));
  ASSERT("Ee;", TRACE(for (;;) try { throw Noted('E'); } catch (...) { break; } note(';')));
  ASSERT("1", TRACE(try { throw Noted(thrown()); } catch (int n) { note('0' + n); }));
  ASSERT("Aa.!", TRACE(Rethrows r));
  ASSERT("Ata!", TRACE(Noted a('A'); Throws t));
  ASSERT("t!", TRACE(try { throw Throws(); } catch (...) {} note(';')));
  ASSERT("x1", TRACE(try { Swallows s; thrown(); } catch (char) { note('?'); } catch (int n) { note('0' + n); }));
}

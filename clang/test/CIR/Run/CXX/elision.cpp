// Results and arguments are made where they will live.
// RUN: %run-cxx(-std=c++20)
#include "trace.h"

static Noted make(char name) { return name; }
static Noted forward(char name) { return make(name); }
static void take(Noted object) { note('.'), object.get(); }
static Noted pass(Noted object) { return object; }

static Noted named(bool fails) {
  Noted result('N');
  fails && thrown();
  return result;
}

static Noted either(bool first) {
  Noted a('A'), b('B');
  if (first)
    return a;
  return b;
}

static Noted third() {
  for (char name = 'A';; ++name) {
    Noted candidate(name);
    if (name == 'C')
      return candidate;
  }
}

struct Member {
  Noted held = make('M');
};

int main(int argc, char **) {
  ASSERT("Aa", TRACE(Noted a = forward('A')));
  ASSERT("Aa;", TRACE(forward('A'); note(';')));
  ASSERT("A.a", TRACE(take(make('A'))));
  ASSERT("AA=.a;a", TRACE(Noted a('A'); take(a); note(';')));
  ASSERT("AA>a;a", TRACE(Noted a = pass('A'); note(';')));
  ASSERT("N;n", TRACE(Noted n = named(false); note(';')));
  ASSERT("Nn!", TRACE(Noted n = named(true)));
  ASSERT("ABB>ba;b", TRACE(Noted b = either(false); note(';')));
  ASSERT("AaBbC;c", TRACE(Noted c = third(); note(';')));
  ASSERT("Mm", TRACE(Member m));
  ASSERT("Aa", TRACE(Noted a = argc ? make('A') : throw 1));
  ASSERT("Aa", TRACE(Noted a = (0, Noted(make('A')))));
  ASSERT("Aa", TRACE(delete new Noted(make('A'))));
}

// A trivial_abi argument goes in registers, and its callee destroys it.
// RUN: %run-cxx(-std=c++20)
#include "trace.h"

struct [[clang::trivial_abi]] Handle {
  Handle(char name) : name(name) { note(name); }
  Handle(const Handle &other) : Handle(other.name) { note('='); }
  ~Handle() { note(name - 'A' + 'a'); }
  char name;
};

static Handle make(char name) { return name; }
static void take(Handle handle, char = 0) { note(handle.name); }
static void fails(Handle) { thrown(); }

int main(int argc, char **) {
  ASSERT("AAa;", TRACE(take('A'), note(';')));
  ASSERT("AAa;", TRACE(take(make('A')), note(';')));
  ASSERT("AA=Aa;a", TRACE(Handle a = make('A'); take(a), note(';')));
  ASSERT("Aa!", TRACE(fails('A')));
  ASSERT("Aa!", TRACE(take('A', thrown())));
  ASSERT("AAa!", TRACE(take('A'), thrown()));
  ASSERT("Aa!", TRACE(argc ? take('A', thrown()) : take('B')));
  ASSERT("BBb!", TRACE(!argc ? take('A', thrown()) : take('B'), thrown()));
}

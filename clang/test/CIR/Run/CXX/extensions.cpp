// Flags, builtins and attributes that treat C++ in their own way.
// RUN: %run-cxx(-std=c++26 -ftrivial-auto-var-init=pattern -finstrument-functions)
#include "check.h"

static int entered;
extern "C" {
[[gnu::no_instrument_function]] void __cyg_profile_func_enter(void *, void *) {
  ++entered;
}
[[gnu::no_instrument_function]] void __cyg_profile_func_exit(void *, void *) {}
[[gnu::used]] static int kept = 4;
}
asm(".globl other_name; .set other_name, kept");
extern "C" int other_name;
int enteredAtStart = entered;

struct Base {
  float inherited;
};
struct Derived : Base {};

int main() {
  ASSERT(0, enteredAtStart);
  ASSERT(4, other_name);

  Derived unset;
  ASSERT(true, unset.inherited != unset.inherited);

  Base from{2}, to;
  __builtin_trivially_relocate(&to, &from, 1);
  ASSERT(true, to.inherited == 2);
}

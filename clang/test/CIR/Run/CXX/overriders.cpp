// A virtual call or a delete gets what the final overrider needs.
// RUN: %run-cxx(-std=c++20)
#include "check.h"
#include <new>

struct Throws {
  [[noreturn]] virtual void act() { throw 1; }
};
struct Returns : Throws {
  void act() override {}
};

static int seen;
struct Primary {
  virtual ~Primary() {}
  long filler = 0;
};
struct Destroying {
  int number = 3;
  virtual ~Destroying() {}
  void operator delete(Destroying *self, std::destroying_delete_t) {
    seen = self->number;
  }
};
struct Final final : Primary, Destroying {};

struct Labelled {
  ~Labelled() asm("destroy_labelled");
};
Labelled::~Labelled() { seen = 9; }

int main() {
  Returns returns;
  Throws *volatile base = &returns;
  base->act();
  ASSERT(true, __builtin_get_vtable_pointer(&returns) == *(void **)&returns);

  delete new Final;
  ASSERT(3, seen);

  { Labelled labelled; }
  ASSERT(9, seen);
}

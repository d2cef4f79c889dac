// A base or a [[no_unique_address]] member may have a neighbour in its padding,
// which copying and zeroing it must spare.
// RUN: %run-cxx(-std=c++20)
#include "check.h"

class Padded {
  int hidden;

public:
  char last;
};
struct Derived : Padded {
  char neighbour;
};
struct Overlaps {
  [[no_unique_address]] Padded padded;
  char neighbour;
};
struct Empty {};
struct Shares {
  char neighbour = 'n';
  [[no_unique_address]] Empty empty = Empty();
};

// The virtual base is made first, and lies in the padding of the other.
struct Early {
  char neighbour = 'n';
};
struct Dynamic {
  virtual void f() {}
  char last;
};
struct Late : Dynamic, virtual Early {
  Late() : Dynamic() {}
  Late(const Dynamic &other) : Dynamic(other) {}
};

[[gnu::noinline]] static void assign(Padded &to, const Padded &from) { to = from; }

int main() {
  ASSERT(sizeof(Padded), sizeof(Derived));
  ASSERT(sizeof(Padded), sizeof(Overlaps));
  ASSERT(sizeof(Dynamic), sizeof(Late));
  ASSERT(1, sizeof(Shares));

  Derived source{}, derived{};
  source.last = 'l', source.neighbour = 's', derived.neighbour = 'n';
  ASSERT('n', assign(derived, source), derived.neighbour);
  ASSERT('l', derived.last);
  ASSERT('n', static_cast<Padded &>(derived) = Padded(), derived.neighbour);
  ASSERT(0, derived.last);

  Overlaps overlaps = {Padded(), 'n'};
  ASSERT('n', overlaps.padded = source, overlaps.neighbour);
  ASSERT('l', overlaps.padded.last);
  Shares shares;
  ASSERT('n', shares.empty = Empty(), shares.neighbour);
  ASSERT('n', Late().neighbour);
  ASSERT('n', Late(Dynamic()).neighbour);
}

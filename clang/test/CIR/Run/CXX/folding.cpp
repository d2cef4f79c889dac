// What is folded keeps its temporaries, and a template argument its value.
// RUN: %run-cxx(-std=c++23)
#include "check.h"

static int made, gone;
struct Guard {
  constexpr Guard() {}
  ~Guard() { ++gone; }
  constexpr bool holds() const { return true; }
};

struct Counted {
  Counted() { ++made; }
  ~Counted() { ++gone; }
};
struct Extends {
  const Counted &counted = Counted();
};

int numbers[] = {1, 2, 3};
struct First {
  int first;
};
struct Second {
  int second;
};
struct Both : First, Second {};
template <int *Pointer> int viaPointer() { return *Pointer; }
template <int &Reference> int viaReference() { return Reference; }
template <int Both::*Member> int viaMember(Both both) { return both.*Member; }

int main() {
  if (Guard().holds())
    ASSERT(1, gone);
  while (!Guard().holds()) {
  }
  ASSERT(2, gone);

  gone = 0;
  { Extends filled[3]{}; }
  ASSERT(3, made);
  ASSERT(3, gone);

  ASSERT(3, viaPointer<numbers + 2>());
  ASSERT(2, viaReference<numbers[1]>());
  ASSERT(5, viaMember<(int Both::*)&Second::second>({4, 5}));

  int turns = 0;
  for (; bool more = turns < 3; ({ if (++turns < 2) continue; })) {
  }
  ASSERT(3, turns);
}

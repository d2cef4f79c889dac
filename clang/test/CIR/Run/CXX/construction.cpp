// The order in which the parts of an object are made and destroyed.
// RUN: %run-cxx(-std=c++20)
// RUN: %run-cir(-std=c++20 -Xclang -mno-constructor-aliases)
#include "trace.h"

template <char Name> struct Part : Noted {
  Part() : Noted(Name) {}
};
struct Left : virtual Part<'V'>, Part<'L'> {};
struct Right : virtual Part<'V'>, Part<'R'> {};
struct Whole : Left, Right {
  Whole(bool fails = false) : second(fails ? thrown() : 'N') { note('+'); }
  Whole(int fails) : Whole() { fails && thrown(); }
  ~Whole() { note('-'); }
  Noted first = 'M', second;
};

struct Pair {
  Noted a, b;
};
struct Row {
  Noted cells[2] = {'A', 'B'};
};
struct Defaults {
  int a = 1, b = a + 1;
  const Defaults *self = this;
};
struct Variant {
  Variant() : inside('U') {}
  ~Variant() {}
  union {
    Noted inside;
  };
};

static char next;
struct Element : Noted {
  Element() : Noted(next == 'E' ? thrown() : next++) {}
};

int main() {
  ASSERT("VLRMN+-nmrlv", TRACE(Whole w));
  ASSERT("VLRMmrlv!", TRACE(Whole w(true)));
  ASSERT("VLRMN+-nmrlv!", TRACE(Whole w(1)));
  ASSERT("ABba", TRACE(Pair p = {'A', 'B'}));
  ASSERT("ABba", TRACE(Pair p('A', 'B')));
  ASSERT("Aa!", TRACE(Pair p = {'A', thrown()}));
  ASSERT("ABA=B=baba", TRACE(Row r; Row copy = r));
  ASSERT("ABA>B>baba", TRACE(Row r; Row moved = static_cast<Row &&>(r)));
  ASSERT("U", TRACE(Variant v));
  ASSERT("ABCDdcba", TRACE(next = 'A'; Element grid[2][2]));
  ASSERT("BCDdcb!", TRACE(next = 'B'; Element grid[2][2]));
  ASSERT("ABCcba", TRACE(next = 'A'; Element filled[3] = {{}}));
  ASSERT("AaAa", TRACE(int n = 0; again: Noted a('A'); if (++n < 2) goto again));
  ASSERT("A.aA.aAa", TRACE(for (int n = 0;; ++n) { Noted x('A'); if (n == 2) break; note('.'); }));
  ASSERT("AB.ba", TRACE(if (Noted a('A'); a.get()) switch (Noted b('B'); b.get()) case 'B': note('.')));

  Defaults nested[2] = {{5}};
  ASSERT(6, nested[0].b);
  ASSERT(2, nested[1].b);
  ASSERT(true, nested[1].self == &nested[1]);
}

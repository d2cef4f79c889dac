// Temporaries die with their full expression, unless a reference extends them.
// RUN: %run-cxx(-std=c++20)
#include "trace.h"

static bool use(const Noted &object) { return note('.'), object.get(); }
static void withDefault(const Noted & = 'D') { note('.'); }

struct Pair {
  Noted a, b;
};
struct View {
  const Noted &a, &b;
};
struct Test : Noted {
  using Noted::Noted;
  explicit operator bool() const { return name != 'C'; }
};

int main(int argc, char **) {
  bool yes = argc > 0, no = !yes;
  ASSERT("A.B.ba;", TRACE(use('A'), use('B'); note(';')));
  ASSERT("D.d;", TRACE(withDefault(); note(';')));
  ASSERT("A..a", TRACE(yes && use('A'), note('.')));
  ASSERT(".", TRACE(no && use('A'), note('.')));
  ASSERT("B.;b", TRACE(no ? use('A') : use('B'), note(';')));
  ASSERT("A.a;;A.a;", TRACE(for (int i = 0; i < 3; ++i) { i == 1 || use('A'); note(';'); }));
  ASSERT("A.a!", TRACE(yes && use('A'), thrown()));
  ASSERT("!", TRACE(no && use('A'), thrown()));
  ASSERT("Aa;", TRACE(if (Test('A')) note(';')));
  ASSERT("A.+aB.+bCc", TRACE(for (char c = 'A'; Test t = c++; note('+')) note('.')));

  ASSERT("A;a", TRACE(const Noted &r = 'A'; note(';')));
  ASSERT("ABa;b", TRACE(Noted &&r = Noted('A').get() + 1; note(';')));
  ASSERT("AB;ba", TRACE(const Noted &r = Pair{'A', 'B'}.b; note(';')));
  ASSERT("AB;ba", TRACE(View v{'A', 'B'}; note(';')));
  ASSERT("Aa!", TRACE(View v{'A', thrown()}));
  ASSERT("ABba;", TRACE(View v('A', 'B'); note(';')));
  ASSERT("B;b", TRACE(const Noted &r = no ? Noted('A') : Noted('B'); note(';')));
  ASSERT("A;a", TRACE(Noted &&r = yes ? (Noted &&)Noted('A') : (Noted &&)Noted('B'); note(';')));
  ASSERT("A.a", TRACE(use('A'), ({ if (yes) return; 0; }), note(';')));
}

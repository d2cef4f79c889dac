// Range-based for. C++23 keeps every temporary of the range alive.
// RUN: %run-cxx(-std=c++20)
// RUN: %run-cxx(-std=c++23)
#include "trace.h"

struct Letters : Noted {
  struct End {};
  struct Iterator {
    Noted operator*() const { return letter; }
    void operator++() { ++letter; }
    bool operator!=(End) const { return letter != 'C'; }
    char letter;
  };
  Letters(const Noted & = 'T') : Noted('R') {}
  Letters(char name) : Noted(name) {}
  Iterator begin() const { return {'A'}; }
  End end() const { return {}; }
};

int main() {
  int values[] = {1, 2, 3}, sum = 0;
  for (int &value : values)
    sum += value *= 2;
  ASSERT(12, sum);
  ASSERT(6, values[2]);

  ASSERT("RA.aB.br", TRACE(for (Noted n : Letters('R')) note('.')));
  ASSERT("RAaBbr", TRACE(for (auto &&n : Letters('R')) continue));
  ASSERT("RAar;", TRACE(for (auto &&n : Letters('R')) break; note(';')));
  ASSERT("IRAari!", TRACE(for (Noted i('I'); Noted n : Letters('R')) thrown()));
#if __cplusplus > 202002
  ASSERT("TRAaBbrt", TRACE(for (Noted n : Letters()) {}));
#else
  ASSERT("TRtAaBbr", TRACE(for (Noted n : Letters()) {}));
#endif
}

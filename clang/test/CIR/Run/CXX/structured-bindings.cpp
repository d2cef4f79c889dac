// Bindings to arrays, to members and through get().
// RUN: %run-cxx(-std=c++20)
#include "trace.h"

struct Tuple {
  template <int I> Noted get() const { return 'A' + I; }
};
namespace std {
template <class> struct tuple_size;
template <> struct tuple_size<Tuple> {
  static constexpr int value = 2;
};
template <decltype(sizeof 0), class> struct tuple_element {
  using type = Noted;
};
} // namespace std

struct Bits {
  int low : 4, high : 4;
};
int pair[2] = {1, 2};
auto [globalFirst, globalSecond] = pair;

int main() {
  auto [a, b] = pair;
  auto &[c, d] = pair;
  ASSERT(7, d = 7, pair[1]);
  ASSERT(2, b);
  ASSERT(2, globalSecond);
  ASSERT(8, [=] { return a + d; }());

  Bits bits = {1, 2};
  auto &[low, high] = bits;
  ASSERT(-1, high = 15, bits.high);
  ASSERT(1, low);

  ASSERT("ABBba", TRACE(auto [x, y] = Tuple(); note(y.get())));
  ASSERT("ABA=B=;baba", TRACE(Noted row[2] = {'A', 'B'}; auto [x, y] = row; note(';')));
}

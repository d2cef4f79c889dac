// The order in which objects of static storage are made and destroyed.
// RUN: %run-cxx(-std=c++20)
#include "trace.h"

// The first object to be made is the last to be destroyed.
struct Last {
  ~Last() {
    ASSERT("0ynmlrdcbap", trail);
    _Exit(0);
  }
};
[[gnu::init_priority(101)]] Last last;

Noted a('A'), pair[2] = {'B', 'C'};
struct Holder {
  static Noted member;
};
Noted Holder::member('D');
const Noted &extended = Noted('Q').get() + 1;
[[gnu::init_priority(200)]] Noted early('P');

static void local(bool fails) { static Noted once(fails ? thrown() : 'L'); }
static void reference() { static const Noted &once = 'M'; }

struct Base {};
struct Variants : virtual Base {
  Variants() { static Noted shared('N'); }
};
struct Derived : Variants {};

int main() {
  ASSERT("PABCDQRq", trail);
  ASSERT("!", TRACE(local(true)));
  ASSERT("L", TRACE(local(false); local(true)));
  ASSERT("M", TRACE(reference(); reference()));
  ASSERT("N", TRACE(Variants v; Derived d));
  ASSERT("Y", TRACE(for (int i = 0; i < 2; ++i) static Noted once('Y')));
  TRACE(note('0'));
  return 1; // Unless `last` is destroyed.
}

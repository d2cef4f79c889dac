// Multiple and virtual bases, virtual calls and their thunks.
// RUN: %run-cxx(-std=c++20)
#include "trace.h"

struct Front {
  virtual ~Front() { note('f'); }
  int front = 1;
};
struct Back {
  virtual ~Back() { note('b'); }
  virtual int value() { return back; }
  virtual Back *self(bool) { return this; }
  virtual int sum(int, ...) { return 0; }
  virtual Noted echo(Noted) = 0;
  int back = 2;
};
struct Both : Front, Back {
  ~Both() { note('-'); }
  int value() override { return own; }
  Both *self(bool exists) override { return exists ? this : nullptr; }
  Noted echo(Noted object) override { return object.get() + own; }
  int sum(int count, ...) override {
    __builtin_va_list list;
    __builtin_va_start(list, count);
    int total = own;
    while (count--)
      total += __builtin_va_arg(list, double);
    __builtin_va_end(list);
    return total;
  }
  int own = 3;
};

struct Top {
  virtual char name() { return 'T'; }
  virtual Top &self() { return *this; }
  int top = 4;
};
struct Left : virtual Top {
  Left() { ask(); }
  ~Left() { ask(); }
  void ask() { note(static_cast<Top *>(this)->name()); }
  char name() override { return 'L'; }
};
struct Right : virtual Top {
  Right &self() override { return *this; }
  int right = 5;
};
struct Bottom : Right, Left {
  Bottom() { ask(); }
  char name() override { return 'B'; }
};

/// Keeps the optimiser from knowing an object's class.
template <class T> static T *hide(T *volatile pointer) { return pointer; }

int main() {
  Both both;
  Back *back = hide<Back>(&both);
  ASSERT(3, back->value());
  ASSERT(2, back->Back::value());
  ASSERT(1, static_cast<Both *>(back)->front);
  ASSERT(true, back->self(true) == back);
  ASSERT(true, back->self(false) == nullptr);
  ASSERT(33, back->sum(2, 10.0, 20.0));
  ASSERT("ADda", TRACE(back->echo('A')));
  ASSERT("-bf", TRACE(delete hide<Back>(new Both)));
  ASSERT(true, static_cast<Back *>(hide<Both>(nullptr)) == nullptr);
  ASSERT(true, static_cast<Both *>(hide<Back>(nullptr)) == nullptr);

  ASSERT("LBL", TRACE(Bottom b));
  Bottom bottom;
  Top *top = hide<Top>(&bottom);
  ASSERT('B', top->name());
  ASSERT(true, &top->self() == top);
  ASSERT(9, hide<Left>(&bottom)->top = 9, hide<Right>(&bottom)->top);
  ASSERT(true, static_cast<Top *>(hide<Left>(nullptr)) == nullptr);
  Right sliced = bottom;
  ASSERT('T', hide<Top>(&sliced)->name());
  ASSERT(9, sliced.top);
}

// typeid and dynamic_cast.
// RUN: %run-cxx(-std=c++20)
#include "check.h"
#include <typeinfo>

struct Top {
  virtual ~Top() {}
};
struct Left : virtual Top {};
struct Right : virtual Top {};
struct Bottom final : Left, Right {};
struct Hidden : Left, private Right {
  Right *right() { return this; }
};
struct Plain {};
struct Incomplete;

template <class T> static T *hide(T *volatile pointer) { return pointer; }

#define THROWN(...)                                                            \
  [&] {                                                                        \
    try {                                                                      \
      (void)__VA_ARGS__;                                                       \
    } catch (std::exception & error) {                                         \
      return typeid(error).name();                                             \
    }                                                                          \
    return "";                                                                 \
  }()

int main() {
  Bottom bottom;
  Left left;
  Hidden hidden;
  ASSERT(true, dynamic_cast<Bottom *>(hide<Top>(&bottom)) == &bottom);
  ASSERT(true, dynamic_cast<Right *>(hide<Left>(&bottom)) == &bottom);
  ASSERT(true, dynamic_cast<void *>(hide<Right>(&bottom)) == &bottom);
  ASSERT(true, &dynamic_cast<Bottom &>(*hide<Right>(&bottom)) == &bottom);
  ASSERT(false, dynamic_cast<Bottom *>(hide<Top>(&left)) != nullptr);
  ASSERT(false, dynamic_cast<Right *>(hide<Left>(&hidden)) != nullptr);
  ASSERT(false, dynamic_cast<Hidden *>(hide(hidden.right())) != nullptr);
  ASSERT(false, dynamic_cast<Left *>(hide<Top>(nullptr)) != nullptr);
  ASSERT(false, dynamic_cast<void *>(hide<Top>(nullptr)) != nullptr);
  ASSERT("St8bad_cast", THROWN(dynamic_cast<Right &>(*hide<Top>(&left))));

  ASSERT("6Bottom", typeid(*hide<Top>(&bottom)).name());
  ASSERT("St10bad_typeid", THROWN(typeid(*hide<Top>(nullptr))));
  ASSERT("", THROWN(typeid(*hide<Plain>(nullptr))));
  ASSERT(true, typeid(const int &) == typeid(int));
  ASSERT("PK5Plain", typeid(const Plain *).name());
  ASSERT("PP10Incomplete", typeid(Incomplete **).name());
  ASSERT("M5PlainFivE", typeid(int (Plain::*)()).name());
  ASSERT("A3_d", typeid(double[3]).name());
}

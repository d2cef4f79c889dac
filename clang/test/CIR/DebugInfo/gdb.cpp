// gdb prints, steps and stops in C++ as it does with stock Clang's code. That has
// a member `_vtable$` too, and shows a coroutine's copy of a parameter as one.

// DEFINE: %{gdb} = gdb -q -nx -batch -iex 'set print address off' -iex 'set print thread-events off' \
// DEFINE:   -iex 'set auto-load safe-path /' -x %S/Inputs/classes.gdb %t 2>&1 \
// DEFINE:   | sed 's/0x[0-9a-f]*//g; s/, static _vtable. = <optimized out>//g; /static void ._vtable/d' \
// DEFINE:   | sed '/^  p[a-z]*:$/d; s/resume] (.*)/resume]/'
// RUN: %stock-clang++ -std=c++20 -g -w %s -o %t && %{gdb} > %t.expected
// RUN: clang++ -fclangir -fverify-intermediate-code -std=c++20 -g -w %s -o %t
// RUN: %{gdb} > %t.txt && diff -u %t.expected %t.txt && FileCheck %s < %t.txt
// RUN: clang++ -fclangir -std=c++20 -g -w -emit-cir %s -o %t.cir && clang++ %t.cir -o %t
// RUN: %{gdb} | diff -u %t.expected -
// RUN: clang++ -fclangir -fverify-intermediate-code -std=c++20 -g -O2 -w -c %s -o %t.o
// RUN: llvm-dwarfdump --verify --quiet %t.o

// CHECK: $1 = std::vector of length 3, capacity 3 = {1, 2, 3}
// CHECK: $2 = {<shapes::Left> = {<shapes::Base> = {{.*}} id = 7{{.*}} left = 1}, <shapes::Right> = {{.*}} right = 2}, own = 3}
// CHECK: twice<int> (value=21)
// CHECK: Catchpoint {{.*}} (exception thrown)

#include <coroutine>
#include <map>
#include <string>
#include <vector>

namespace shapes {
struct Base {
  virtual ~Base() {}
  virtual int area(int scale) const { return id * scale; }
  int id = 7;
  static constexpr int corners = 4;
  static int made;
};
int Base::made = 5;
struct Left : virtual Base { int left = 1; };
struct Right : virtual Base { int right = 2; };
class Both : public Left, public Right {
  int area(int scale) const override { return own * scale; }
  int own = 3;
};
enum class Colour : char { Red, Green };
constexpr int limit = 12;
} // namespace shapes
using namespace shapes;

template <class T, int N, class... Rest> struct Fixed { T items[N]; };
template <class T> T twice(T value) {
  return value + value;
}

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

void mark() {}

Task waits(int given) {
  int kept = given + 1;
  co_await std::suspend_always();
  mark();
  Base::made = kept + given;
}

void takes(std::string text, const Base &base) {
  mark();
}

int main() {
  std::vector<int> numbers = {1, 2, 3};
  std::map<std::string, int> ages = {{"oak", 300}};
  Both both;
  Base *base = &both;
  Fixed<short, 2, char> fixed = {{8, 9}};
  Colour colour = Colour::Green;
  int Base::*member = &Base::id;
  auto [first, second] = fixed.items;
  auto &[key, age] = *ages.begin();
  union { int whole; char part; };
  whole = limit + Base::corners;
  mark();
  int result = twice(21);
  auto closure = [result, &colour](int more) {
    mark();
    return result + more + int(colour);
  };
  closure(1);
  takes("text", both);
  for (int number : numbers)
    if (int half = number / 2; half && number == 3)
      mark();
  waits(10).handle.resume();
  try {
    throw base->area(2);
  } catch (int caught) {
    mark();
  }
}

// Each construct of C++ has stock's counters, and so stock's report.

// RUN: %same-coverage(-std=c++23 -lstdc++ -O0)
// RUN: FileCheck %s < %t.strut.report
// RUN: %same-coverage(-std=c++23 -lstdc++ -O2)
// RUN: %same-coverage(-std=c++23 -lstdc++ -Xclang -mno-constructor-aliases)
// RUN: clang++ -fclangir -fverify-intermediate-code -std=c++23 -O2 -Werror=profile-instr-out-of-date \
// RUN:   -fprofile-instr-use=%t.stock.profdata %s -o %t.used && %t.used

#include <coroutine>

volatile int sink;
void fail(int x) { if (x % 3 == 0) throw x; if (x == 4) throw 1.0; }

struct Base {
  int value = 1;
  Base() = default;
  Base(int x) : value(x > 3 && x < 9 ? x : 0) {}
  Base(int x, int) : Base(x) { ++sink; }
  Base(char *) { ++sink; }
  virtual ~Base() { if (value) ++sink; }
  explicit operator bool() const { return value & 1; }
  // CHECK: {{^ *}}[[@LINE+1]]| 0| int unused
  int unused() { return value ? 1 : 2; }
  friend int unusedFriend(Base) { return 0; }
};
struct Derived : virtual Base {
  Derived(int x);
  ~Derived();
};
Derived::Derived(int x) try : Base(x, 0) { fail(x); } catch (double) { ++sink; }
Derived::~Derived() { ++sink; }
struct Leaf : Derived { Leaf() : Derived(1) {} };
struct Heir : Base { using Base::Base; };
struct Copied {
  Base base;
  Copied &operator=(const Copied &) = default;
};

namespace {
template <typename T> int generic(T x) {
  if constexpr (sizeof x == 4) return x > 2 ? 1 : 0;
  else return 2;
}
template <typename T> int neverInstantiated(T) { return 0; }
constexpr int twice(int x) { if consteval { return x; } else { return 2 * x; } }
consteval int immediate(int x) { return x ? 1 : 2; }
int withDefault(int x = sink) { return x; }
} // namespace

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};
Task count(int x) {
  for (int i = 0; i < x; ++i)
    co_await std::suspend_always();
  if (x & 1) co_return;
  ++sink;
}

// CHECK: {{^ *}}[[@LINE+1]]| 10|void statements
void statements(int x) {
  int list[] = {1, 2, x}, a = 0, b = 0;
  for (int each : list) if (each == 2 && x & 1) continue; else if (each > 7) break;
  int n = x;
  while (Base held = Base(n)) n += 2;
  for (n = x; Base held = Base(n); n += 2) if (n == 5) continue;
  if (Base held(x); held && Base(x + 2)) ++sink;
  switch (Base held(x); held.value) { case 4: { Base inner; } case 5: break; }
  (x & 1 ? a : b) = 1;
  x & 2 ? a : b;
  (true ? a : b) = 2;
  Base chosen = x & 4 ? Base(1) : Base(x), fixed = true ? Base(1) : Base(x);
  constexpr int folded = twice(2) > 1 && true ? 1 : 2;
  sink = twice(x) + immediate(1) + withDefault() + generic(x) + generic(char(x));
  sink = [&](auto y) { return y > 4 || a; }(x) + [] { return 1; }();
  int (*pointer)(int) = [](int y) { return y & 1 ? y : 0; };
  sink = pointer(x);
  auto never = [] { return 1; };
  static Base once(x & 1 ? 4 : 5);
  try { ++sink; } catch (...) { ++sink; }
  try {
    Derived made(x);
    sink = x == 5 ? throw 'c' : 1;
  } catch (int) {
    if (x == 9) return;
  } catch (...) {
  }
  ++sink;
}

int main() {
  for (int x = 0; x < 10; ++x) {
    statements(x);
    Task task = count(x);
    while (!task.handle.done()) task.handle();
    task.handle.destroy();
  }
  delete static_cast<Base *>(new Leaf);
  Heir heir(5);
  Copied one, two;
  one = two;
}

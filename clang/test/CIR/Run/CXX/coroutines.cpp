// Coroutines make and destroy their objects in order, on every way out.
// RUN: %stock-clang++ -std=c++23 -w -DSTOCK -I%S/Inputs %s -o %t && %t
// RUN: %run-cir(-std=c++23)
// RUN: %run-cir(-std=c++23 -g -fsanitize=address)
#include "trace.h"
#include <coroutine>
#include <new>
#include <type_traits>

using std::suspend_always, std::suspend_never;

template <class Initial = suspend_always, class Final = suspend_always> struct Task {
  struct promise_type {
    promise_type() {}
    Noted self = 'P';
    int value = 0;
    bool rethrows = false;
    static void *operator new(std::size_t size) { return note('+'), ::operator new(size); }
    static void operator delete(void *frame) { note('-'), ::operator delete(frame); }
    Task get_return_object() { return {Handle::from_promise(*this)}; }
    Initial initial_suspend() { return {}; }
    Final final_suspend() noexcept { return {}; }
    suspend_always yield_value(int next) { return value = next, suspend_always(); }
    void return_value(int last) { note('$'), value = last; }
    void unhandled_exception() {
      note('?');
      if (rethrows)
        throw;
    }
  };
  using Handle = std::coroutine_handle<promise_type>;
  Handle handle;

  int next() { return handle.resume(), handle.promise().value; }
  void drop() { note('.'), handle.destroy(); }
};

static Task<> count(Noted parameter, int limit) {
  Noted local('L');
  for (int i = 1; i <= limit; ++i)
    Noted('T'), co_yield i;
  co_return parameter.get();
}

static Task<> fails() {
  Noted local('L');
  co_yield 1;
  thrown();
  co_return 2;
}

struct Ready : suspend_always {
  volatile bool isReady = true;
  bool await_ready() { return isReady; }
};
static Task<Ready, suspend_never> neverWaits(Noted) { co_return 1; }

struct ThrowsOnResume : suspend_always {
  void await_resume() { thrown(); }
};
static Task<ThrowsOnResume> neverBegins() { co_return note('B'), 1; }

/// The three kinds of `await_suspend`, and the kinds of result.
struct Declines : suspend_always {
  bool await_suspend(std::coroutine_handle<>) { return note('d'), false; }
  Noted await_resume() { return 'R'; }
};
struct Transfers : suspend_always {
  std::coroutine_handle<> target;
  int *slot;
  auto await_suspend(std::coroutine_handle<>) { return target; }
  int &await_resume() { return *slot; }
};
struct Throws : suspend_always {
  void await_suspend(std::coroutine_handle<>) { thrown(); }
};
static Task<> awaits(std::coroutine_handle<> other, bool chooses) {
  int slot = 0;
  Noted result = chooses ? co_await Declines() : Noted('N');
  co_await Transfers{{}, other, &slot} = 7;
  try {
    co_await Throws();
  } catch (...) {
    note('c');
  }
  co_return slot;
}

struct Member {
  int base;
  Task<> add(int more) { co_return base + more + (co_await suspend_never(), 0); }
};

/// The result is converted when the first call returns, with the promise alive.
template <bool waits> struct Converted {
  struct promise_type {
    int value = 1;
    promise_type *get_return_object() { return this; }
    auto initial_suspend() { return std::conditional_t<waits, suspend_always, suspend_never>(); }
    suspend_never final_suspend() noexcept { return {}; }
    void return_value(int last) { value = last; }
    void unhandled_exception() {}
    ~promise_type() { value = -1; }
  };
  Converted(promise_type *promise) : value(promise->value), promise(promise) {}
  int value;
  promise_type *promise;
};
template <bool waits> static Converted<waits> converted() { co_return 2; }

struct Refused {
  struct promise_type {
    static void *operator new(std::size_t) noexcept { return nullptr; }
    static Refused get_return_object_on_allocation_failure() { return {9}; }
    Refused get_return_object() { return {1}; }
    suspend_always initial_suspend() { return {}; }
    suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  int value;
};
static Refused refused() { co_return; }

int main() {
  // The optimiser may give a frame a place in its caller.
  auto *volatile counts = count;
  auto *volatile failing = fails;
  ASSERT("A+A>Pa.pa-", TRACE(auto t = counts('A', 2); t.drop()));
  ASSERT("A+A>PaLT.tlpa-", TRACE(auto t = counts('A', 2); ASSERT(1, t.next()); t.drop()));
  ASSERT("A+A>PaLTt$l.pa-", TRACE(auto t = counts('A', 1); t.next(); ASSERT('A', t.next());
                                  ASSERT(true, t.handle.done()); t.drop()));
  ASSERT("+PLl?.p-", TRACE(auto t = failing(); t.next(); t.next(); t.drop()));
  ASSERT("+PLl?c.p-", TRACE(auto t = failing(); t.handle.promise().rethrows = true; t.next();
                            try { t.next(); } catch (...) { note('c'); }
                            ASSERT(true, t.handle.done()); t.drop()));
  auto *volatile runsThrough = neverWaits;
  ASSERT("A+A>P$pa-a", TRACE(runsThrough('A')));
  auto *volatile unbegun = neverBegins;
  ASSERT("+P?.p-", TRACE(auto t = unbegun(); t.next(); t.drop()));

  auto *volatile awaiting = awaits;
  ASSERT("+P+PdRLc$r.lp-.p-", TRACE(auto other = failing(); auto t = awaiting(other.handle, true);
                                    t.next(); ASSERT(7, t.next()); other.drop(); t.drop()));
  ASSERT("+PN.np-", TRACE(auto t = awaiting(std::noop_coroutine(), false); t.next(); t.drop()));

  Member member = {40};
  auto sum = member.add(2);
  ASSERT(42, sum.next());
  sum.drop();
  auto lambda = [base = 5](int more) -> Task<> { co_return base + more; };
  sum = lambda(1);
  ASSERT(6, sum.next());
  sum.drop();

  // Stock Clang reads this result from the frame, after it is freed.
#ifndef STOCK
  ASSERT(2, converted<false>().value);
#endif
  auto waiting = converted<true>();
  ASSERT(1, waiting.value);
  std::coroutine_handle<Converted<true>::promise_type>::from_promise(*waiting.promise).resume();
  auto *volatile unallocated = refused;
  ASSERT(9, unallocated().value);
}

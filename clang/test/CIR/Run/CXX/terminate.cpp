// Where an exception ends the program, or breaks a specification.
// RUN: %run-cxx(-std=c++14)
#include "check.h"

namespace std {
using Handler = void (*)();
Handler set_terminate(Handler) noexcept, set_unexpected(Handler) noexcept;
} // namespace std
extern "C" int fork(), wait(int *);

constexpr int returned = 10, escaped = 11, terminated = 12;

/// Runs the body in a process of its own, and tells how that ended.
static int outcome(void (*body)()) {
  if (fork() == 0) {
    std::set_terminate([] { _Exit(terminated); });
    try {
      body();
    } catch (...) {
      _Exit(escaped);
    }
    _Exit(returned);
  }
  int status;
  wait(&status);
  return status >> 8;
}
#define OUTCOME(...) outcome([] { __VA_ARGS__; })

static void quiet() noexcept { throw 1; }
template <class T> static void listed(T value) throw(int) { throw value; }

struct Throws {
  ~Throws() noexcept(false) { throw 1; }
};
struct BadCopy {
  BadCopy() {}
  BadCopy(BadCopy &&) {}
  BadCopy(const BadCopy &) { throw 1; }
};

int main() {
  ASSERT(terminated, OUTCOME(quiet()));
  ASSERT(terminated, OUTCOME(throw));
  ASSERT(escaped, OUTCOME(Throws t));
  ASSERT(terminated, OUTCOME(Throws t; throw 2));
  ASSERT(terminated, OUTCOME(Throws pair[2]));
  ASSERT(returned, OUTCOME(try { throw BadCopy(); } catch (BadCopy &) {}));
  ASSERT(terminated, OUTCOME(try { throw BadCopy(); } catch (BadCopy) {}));
  ASSERT(escaped, OUTCOME(listed(1)));
  ASSERT(terminated, OUTCOME(listed('x')));
  ASSERT(escaped, OUTCOME(std::set_unexpected([] { throw 1; }); listed('x')));
}

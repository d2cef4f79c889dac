// TRACE(statements) gives what they note, and then `!` if they throw.
#include "check.h"

static char trail[256];
static int trailLength;

static void note(char event) {
  trail[trailLength++] = event;
  trail[trailLength] = 0;
}

template <class Body> static const char *trace(Body body) {
  trail[trailLength = 0] = 0;
  try {
    body();
  } catch (...) {
    note('!');
  }
  return trail;
}

#define TRACE(...) trace([&] { __VA_ARGS__; })

/// Notes its name when it is made, and that in lower case when it is destroyed.
/// A copy adds `=` and a move `>`. It must stay where it was made.
struct Noted {
  Noted(char name) : name(name) { note(name); }
  Noted(const Noted &other) : Noted(other.get()) { note('='); }
  Noted(Noted &&other) : Noted(other.get()) { note('>'); }
  ~Noted() {
    note(get() - 'A' + 'a');
    self = nullptr;
  }

  char get() const {
    ASSERT(true, self == this);
    return name;
  }

  char name;
  const Noted *volatile self = this;
};

static char thrown() { throw 1; }

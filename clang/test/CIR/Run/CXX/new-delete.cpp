// Each form of new and delete. Allocation notes `(`, and release `)`.
// RUN: %run-cxx(-std=c++20)
#include "trace.h"
#include <new>

using std::size_t;
static size_t allocated, released, alignment;
alignas(128) static char arena[512];

static void *allocate(size_t size) {
  note('(');
  allocated = size;
  return __builtin_memset(arena, 0xaa, sizeof arena);
}

static char next;
struct Object : Noted {
  Object() : Noted(next == 'E' ? thrown() : next++) {}
  Object(char name) : Noted(name) {}
  void *operator new(size_t size) { return allocate(size); }
  void *operator new[](size_t size) { return allocate(size); }
  void *operator new(size_t size, char mark) noexcept {
    return mark ? allocate(size) : nullptr;
  }
  void operator delete(void *, size_t size) { note(')'), released = size; }
  void operator delete[](void *, size_t size) { note(')'), released = size; }
  void operator delete(void *, char mark) { note(mark); }
};

struct alignas(64) Wide {
  ~Wide() {}
  void *operator new[](size_t size, std::align_val_t to) {
    return alignment = size_t(to), allocate(size);
  }
  void operator delete[](void *, std::align_val_t to) { released = size_t(to); }
};

struct Base {
  virtual ~Base() noexcept(false) {}
};
struct Derived : Base {
  ~Derived() noexcept(false) { fails && thrown(); }
  void operator delete(void *p, size_t size) {
    note(')'), released = size, ::operator delete(p);
  }
  long fails;
};

struct Destroying : Noted {
  using Noted::Noted;
  void operator delete(Destroying *p, std::destroying_delete_t) {
    note('['), p->~Destroying(), note(']'), ::operator delete(p);
  }
};

template <class T> static T hide(T value) {
  volatile T copy = value;
  return copy;
}

static Base *derived(bool fails) {
  Derived *object = new Derived;
  object->fails = fails;
  return object;
}

int main() {
  ASSERT(7, *new int(7));
  ASSERT(0, *new (allocate(0)) int());
  ASSERT(0, (new (allocate(0)) int[hide(5)]{1, 2})[4]);
  ASSERT('b', (new char[hide(4)]{"ab"})[1]);
  ASSERT("(Aa)", TRACE(delete new Object('A')));
  ASSERT(sizeof(Object), released);
  ASSERT("", TRACE(delete hide<Object *>(nullptr); delete[] hide<Object *>(nullptr)));
  ASSERT("Aa", TRACE(::delete ::new Object('A')));
  ASSERT("()!", TRACE(next = 'E'; new Object));
  ASSERT("(*!", TRACE(next = 'E'; new ('*') Object));
  ASSERT("", TRACE(new ('\0') Object(Noted('A').get())));
  ASSERT("(ABa", TRACE(new ('*') Object(Noted('A').get() + 1)));

  ASSERT("(ABCcba)", TRACE(next = 'A'; delete[] new Object[hide(3)]));
  ASSERT(sizeof(size_t) + 3 * sizeof(Object), allocated);
  ASSERT(allocated, released);
  ASSERT("()", TRACE(delete[] new Object[hide(0)]));
  ASSERT("(ABCDdcba)", TRACE(next = 'A'; delete[] new Object[hide(2)][2]));
  ASSERT("(XCDdcx)!", TRACE(next = 'C'; new Object[hide(5)]{'X'}));
  ASSERT("!", TRACE(hide(new long[hide(~size_t(0) / 4)])));
  ASSERT("!", TRACE(hide(new int[hide(1)]{1, 2})));
  ASSERT(false, hide(new (std::nothrow) long[hide(~size_t(0) / 4)]) != nullptr);
  ASSERT(true, (void *)::new (arena) Wide[2] == arena);

  ASSERT("(", TRACE(delete[] new Wide[2]));
  ASSERT(192, allocated);
  ASSERT(64, alignment);
  ASSERT(64, released);
  ASSERT(0, size_t(hide(::new Wide)) % 64);

  ASSERT(")", TRACE(delete hide(derived(false))));
  ASSERT(sizeof(Derived), released);
  ASSERT(")!", TRACE(delete hide(derived(true))));
  ASSERT("", TRACE(::delete hide(derived(false))));
  ASSERT("A[a]", TRACE(delete new Destroying('A')));
}

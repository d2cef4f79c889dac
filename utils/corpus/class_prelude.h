// Opens every file that random_classes.py writes. It stands in for the standard
// headers, so that the programs compile for any target without a sysroot.

using size_t = decltype(sizeof 0);
inline void *operator new(size_t, void *place) noexcept { return place; }
inline void operator delete(void *, void *) noexcept {}

namespace std {
struct type_info {
  virtual ~type_info();
  const char *spelling;
};

template <class T> class initializer_list {
  const T *first;
  size_t count;
  constexpr initializer_list(const T *first, size_t count)
      : first(first), count(count) {}

public:
  const T *begin() const { return first; }
  const T *end() const { return first + count; }
};
} // namespace std

/// Logs a value.
void note(int value) noexcept;
/// Logs a type's name.
int named(const std::type_info &type) noexcept;
/// A throw point. The result is small, and depends on what has run so far.
int step(int value);
/// Says that the objects in a static variable outlive the run.
void keep(const void *start, size_t size) noexcept;

/// Logged allocation. The first form is a throw point, and the second returns
/// null if the pool is odd.
struct Pool {
  int number;
};
void *take(size_t size);
void *take(size_t size, Pool pool) noexcept;
void give(void *block) noexcept;
void give(void *block, size_t size) noexcept;

/// The part of every object that logs its life and checks its address. Each
/// constructor is a throw point, and so is assignment.
struct Probe {
  Probe(int value = 0);
  Probe(const Probe &other);
  Probe(Probe &&other);
  Probe &operator=(const Probe &other);
  ~Probe();
  int get() const noexcept;
  explicit operator bool() const { return get() % 2; }

  const Probe *self;
  int value;
};

/// What a throw point throws.
struct Fault : Probe {
  using Probe::Probe;
};

/// Has a throw point in its destructor.
struct Loud {
  ~Loud() noexcept(false) { step(probe.get()); }
  static void *operator new(size_t size) { return take(size); }
  static void *operator new[](size_t size) { return take(size); }
  static void operator delete(void *block) { give(block); }
  static void operator delete[](void *block) { give(block); }
  Probe probe;
};

template <class T> struct Owner {
  ~Owner() { delete object; }
  const T *object;
};

template <class T> struct ArrayOwner {
  ~ArrayOwner() { delete[] objects; }
  const T *objects;
};

template <class T> struct Tenant {
  ~Tenant() { object->~T(); }
  const T *object;
};

template <class T> int total(std::initializer_list<T> list) {
  int sum = 0;
  for (const T &element : list)
    sum += element.get();
  return sum;
}

template <class T> int got(const T *object) {
  return object ? object->get() : 0;
}

/// Returns its argument, which the optimiser can then no longer see.
template <class T> T hidden(T value) {
  asm("" : : "r"(&value) : "memory");
  return value;
}

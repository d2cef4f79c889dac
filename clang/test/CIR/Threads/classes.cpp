// Exceptions pass between units, which share inline functions, their static
// variables and virtual tables, and construct globals in order.

// RUN: %stock-clang++ -std=c++20 %s -o %t && %t | FileCheck %s
// RUN: clang++ -std=c++20 %{split} %{why} %s -o %t 2>&1 | FileCheck %s --check-prefix=SPLIT
// RUN: %t | FileCheck %s
// RUN: clang++ -std=c++20 %{split} %{why} -O2 -g -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=SPLIT
// RUN: clang++ -fuse-ld=bfd -Wl,--gc-sections %t.o -o %t && %t | FileCheck %s
// RUN: clang++ -fuse-ld=lld %t.o -o %t && %t | FileCheck %s
// RUN: llvm-dwarfdump --verify --quiet %t.o
// RUN: clang++ -std=c++20 %{split} -O1 -fsanitize=address,undefined -fno-sanitize-recover=all %s -o %t
// RUN: env ASAN_OPTIONS=strict_init_order=1 %t | FileCheck %s
// RUN: clang++ --target=aarch64-linux-gnu -std=c++20 %{split} -O2 -static -fuse-ld=lld %s -o %t
// RUN: qemu-aarch64 %t | FileCheck %s
// SPLIT: remark: file split into {{[0-9]+}} units

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#define APART __attribute__((noinline))

inline int ticket() {
  static int last = std::puts("first ticket") * 0;
  return ++last;
}

struct Noisy {
  std::string name;
  int number = ticket();
  Noisy(std::string name) : name(std::move(name)) {}
  ~Noisy() { std::printf("~%s %d\n", name.c_str(), number); }
};
inline Noisy early("early");
static Noisy middle(early.name + "+");
static Noisy late(middle.name + "+");
static thread_local std::vector<int> seen;

namespace {
struct Shape {
  virtual ~Shape() = default;
  virtual int corners() const { return 0; }
};
struct Square : Shape {
  int corners() const override { return 4; }
};
struct Failure : std::runtime_error {
  using runtime_error::runtime_error;
};
} // namespace

APART static std::unique_ptr<Shape> make() { return std::make_unique<Square>(); }
APART static void fail(const Shape &shape) {
  Noisy local("local");
  seen.push_back(shape.corners());
  if (dynamic_cast<const Square *>(&shape))
    throw Failure("square");
}
APART static void attempt() try {
  seen.push_back(ticket());
  fail(*make());
} catch (const Failure &failure) {
  std::printf("%s %d %d\n", failure.what(), seen[0], seen[1]);
}

int main() { attempt(); }
// CHECK:      first ticket
// CHECK-NEXT: ~local 5
// CHECK-NEXT: square 4 4
// CHECK-NEXT: ~early++ 3
// CHECK-NEXT: ~early+ 2
// CHECK-NEXT: ~early 1

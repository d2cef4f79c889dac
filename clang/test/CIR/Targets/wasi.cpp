// C++ for WASI, against the packaged libc++. WebAssembly traps on a call whose
// type is not the callee's, such as one that forgets that destructors return `this`.
// DEFINE: %{cc} = %{cir} --driver-mode=g++ --target=wasm32-wasi --sysroot=/usr -fno-exceptions %s -o %t.wasm
// RUN: %{cc} -O0 && %{wasi} %t.wasm | FileCheck %s --match-full-lines
// RUN: %{cc} -O2 && %{wasi} %t.wasm | FileCheck %s --match-full-lines

#include <stdio.h>
#include <typeinfo>

struct Named {
  Named(const char *name = "element") : name(name) {}
  virtual ~Named() { printf("~%s\n", name); }
  const char *name;
};
struct Counter {
  virtual int next() { return ++count; }
  int twice() { return 2 * count; }
  int count = 0;
};
struct Both : Counter, virtual Named {
  Both() : Named("both") {}
  int next() override { return count += 10; }
};

template <int> Named shared("shared");
Named global("global");
// Stock Clang's program traps when it destroys this.
const Named &extended = Named("extended");

int main() {
  static Named local(shared<1>.name + 1);
  Named *object = new Both;
  // CHECK: 4Both 10 20
  int (Counter::*volatile steps[])() = {&Counter::next, &Counter::twice};
  Counter *counter = dynamic_cast<Counter *>(object);
  int first = (counter->*steps[0])();
  printf("%s %d %d\n", typeid(*object).name(), first, (counter->*steps[1])());
  // CHECK-NEXT: ~both
  delete object;
  // CHECK-COUNT-2: ~element
  delete[] new Named[2];
  // CHECK-NEXT: ~hared
  // CHECK-DAG: ~extended
  // CHECK-DAG: ~global
  // CHECK-DAG: ~shared
}

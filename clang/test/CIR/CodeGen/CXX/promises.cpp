// Two promises that would be too much.
// RUN: clang++ -fclangir --target=x86_64-linux-gnu -O2 -fPIC -fno-semantic-interposition \
// RUN:   -Xclang -disable-llvm-passes -S -emit-llvm %s -o - | FileCheck %s

// In a shared library, an alias has no local name.
// CHECK: @_ZN4PartC1Ev = alias
struct Part {
  Part();
  Part(const Part &);
};
Part::Part() {}

// The flags may have no value yet.
// CHECK-LABEL: define {{.*}} @_ZN5WholeC2ERKS_(
// CHECK-NOT:   !noundef
// CHECK:       ret void
struct Whole {
  Part part;
  bool first, second;
};
Whole copy(const Whole &whole) { return whole; }

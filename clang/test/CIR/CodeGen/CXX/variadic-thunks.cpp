// A variadic thunk is a tail call where LLVM has one, and else a copy.
// DEFINE: %{ir} = clang++ -fclangir -fverify-intermediate-code -S -emit-llvm %s -o -
// RUN: %{ir} --target=x86_64-linux-gnu | FileCheck %s --check-prefixes=CHECK,TAIL
// RUN: %{ir} --target=arm-linux-gnueabihf | FileCheck %s --check-prefixes=CHECK,COPY
// RUN: %{ir} --target=powerpc64le-linux-gnu | FileCheck %s --check-prefixes=CHECK,COPY

extern "C" void work();
struct A {
  virtual void first();
};
struct B {
  virtual void print(int, ...);
};
struct C : A, B {
  void print(int, ...) override;
};
// CHECK-LABEL: define {{.*}} @_ZThn{{[48]}}_N1C5printEiz(
// TAIL: musttail call {{.*}} @_ZN1C5printEiz(
// COPY: call void @work()
void C::print(int, ...) { work(); }

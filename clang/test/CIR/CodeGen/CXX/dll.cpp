// A class's virtual table is imported or exported with it.
// RUN: cir-abi-diff --promises %s --target=x86_64-w64-mingw32
// RUN: clang++ -fclangir --target=x86_64-w64-mingw32 -S -emit-llvm %s -o - | FileCheck %s

// CHECK-DAG: @_ZTV5Keyed = dso_local dllexport
struct __declspec(dllexport) Keyed {
  virtual void f();
};
void Keyed::f() {}

// CHECK-DAG: @_ZTV6Inline = weak_odr dso_local dllexport
struct __declspec(dllexport) Inline {
  virtual void f() {}
};

// CHECK-DAG: @_ZTV8Imported = external dllimport
struct __declspec(dllimport) Imported {
  virtual void f() {}
} imported;

// A class is described in full by the same units as with stock Clang.

// DEFINE: %{flags} =
// DEFINE: %{list} = -g %{flags} -S -emit-llvm %s -o - | grep 'DICompositeType.* name: ' \
// DEFINE:   | sed 's/.* name: \("[^"]*"\).*FwdDecl.*/\1 declared/; s/.* name: \("[^"]*"\).*/\1 defined/' | sort
// DEFINE: %{compare} = %stock-clang++ %{list} > %t.expected && clang++ -fclangir %{list} > %t.txt && diff -u %t.expected %t.txt
// RUN: %{compare} && FileCheck %s < %t.txt
// REDEFINE: %{flags} = -Xclang -fno-use-ctor-homing
// RUN: %{compare}
// REDEFINE: %{flags} = -fstandalone-debug
// RUN: %{compare}

// CHECK: "BuiltElsewhere" declared
// CHECK: "BuiltHere" defined
// CHECK: "Extern<int>" declared
// CHECK: "KeyElsewhere" declared
// CHECK: "KeyHere" defined
// CHECK: "OnlyNamed" declared
// CHECK: "Outer<Outer<int, 1U>, 2U>" defined

struct BuiltElsewhere { BuiltElsewhere(); int n; };
typedef void Action();
struct BuiltHere { BuiltHere() {} static Action act; static constexpr double half = 0.5; };
struct KeyElsewhere { virtual void key(); };
struct KeyHere { virtual void key(); };
void KeyHere::key() {}
struct OnlyNamed { int n; };
template <class T> struct Extern { void method() {} T n; };
extern template struct Extern<int>;
template <class T, unsigned N> struct Outer { T items[N]; };

void use(OnlyNamed *) {
  BuiltElsewhere a;
  BuiltHere b;
  KeyElsewhere c;
  Extern<int> d;
  Outer<Outer<int, 1>, 2> e;
}

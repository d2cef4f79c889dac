// The checks of C++ report what stock Clang's do.

// DEFINE: %{reports} = -w -fsanitize=undefined,vptr -fno-sanitize=object-size %s -o %t \
// DEFINE:   && not %t 2>&1 | grep 'runtime error' | sed 's/0x[0-9a-f]*//g'
// RUN: %stock-clang++ %{reports} > %t.expected
// RUN: clang++ -fclangir -fverify-intermediate-code %{reports} > %t.txt
// RUN: diff -u %t.expected %t.txt && FileCheck %s < %t.txt
// RUN: clang++ -fclangir -O1 -fno-sanitize-recover=vptr -fsanitize=vptr -w -DRIGHT %s -o %t && %t

// CHECK: reference binding to null pointer of type 'int'
// CHECK: member call on null pointer of type 'Plain'
// CHECK: downcast of address which does not point to an object of type 'Derived'
// CHECK: member access within address which does not point to an object of type 'Derived'
// CHECK: load of value 9, which is not a valid value for type 'Small'
// CHECK: constructor call on misaligned address
// CHECK: execution reached the end of a value-returning function

#include <new>

struct Plain { void method() {} long n; };
struct Base { virtual ~Base() {} int n = 0; };
struct Derived : Base { int own = 0; };
struct Other : Base { int own = 0; };
enum Small { One = 1, Two };

struct Copied { Copied() {} Copied(const Copied &) {} };
struct Unset { Copied part; bool flag; };
struct __attribute__((packed, aligned(4))) Packed { char first; int second; };

int *volatile null;
Plain *volatile none;
alignas(8) char buffer[32];
void bind(int &) {}
int ends(int n) { if (n) return 1; }
void quiet() noexcept {}

int main() {
  Derived derived;
  Base *volatile base = &derived;
  static_cast<Derived *>(base)->own = 1 << 31;
  void (*volatile pointer)() = quiet;
  pointer();
  Unset unset;
  *(volatile char *)&unset.flag = 9;
  Unset same = unset;
#ifndef RIGHT
  bind(*null);
  none->method();
  Other other;
  base = &other;
  Derived *wrong = static_cast<Derived *>(base);
  wrong->own = 2;
  Small small;
  *(volatile int *)&small = 9;
  Small copy = small;
  char *volatile odd = buffer + 1;
  new (odd) Plain;
  new (odd) Plain[2];
  Packed packed;
  bind(packed.second);
  ends(0);
#endif
}

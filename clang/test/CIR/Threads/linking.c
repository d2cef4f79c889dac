// A split changes neither what a file needs from others, nor where it binds.

// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: clang %{split} %{why} -O2 dead.c -o run 2>&1 | FileCheck %s && ./run
// RUN: clang %{split} %{why} -O2 -fPIC -fno-semantic-interposition -shared library.c -o libown.so 2>&1 | FileCheck %s
// RUN: clang main.c -L. -lown -Wl,-rpath,%t -o run && ./run
// CHECK: remark: file split into

//--- dead.c
void missing(void);
__attribute__((noinline)) static void pong(int);
__attribute__((noinline)) static void ping(int n) { missing(); pong(n); missing(); }
__attribute__((noinline)) static void pong(int n) { missing(); ping(n); missing(); }
int main(void) {
  int never = 0;
  if (never)
    ping(1), pong(2);
}
//--- library.c
volatile int one = 1;
__attribute__((noinline)) int who(void) { return one; }
int first(void) { return who() * one; }
int second(void) { return who() * one; }
//--- main.c
int who(void) { return 2; }
int first(void), second(void);
int main(void) { return first() != 1 || second() != 1; }

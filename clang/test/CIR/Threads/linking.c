// A split changes neither what a file needs from others, nor where it binds.

// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: clang %{split} %{why} -O2 dead.c -o run 2>&1 | FileCheck %s && ./run
// RUN: clang %{split} %{why} -O2 -fPIC -fno-semantic-interposition -shared library.c -o libown.so 2>&1 | FileCheck %s
// RUN: clang main.c -L. -lown -Wl,-rpath,%t -o run && ./run

// The linker can discard each section, even among those of one name.
// DEFINE: %{collect} = -O2 unused.c -Wl,--gc-sections -o run 2>&1 | FileCheck %s && ./run
// RUN: clang %{split} %{why} -ffunction-sections -fdata-sections -fno-unique-section-names %{collect}
// RUN: clang %{split} %{why} -ffunction-sections -fdata-sections -fseparate-named-sections -DNAMED %{collect}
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
//--- unused.c
#ifdef NAMED
#define PLACED __attribute__((section("code")))
#else
#define PLACED
#endif
int missing(int);
PLACED int live(int x) { return x + 1; }
PLACED int dead(int x) { static int (*volatile next)(int) = missing; return next(x); }
PLACED int main(void) { static int (*volatile next)(int) = live; return next(-1); }
//--- library.c
volatile int one = 1;
__attribute__((noinline)) int who(void) { return one; }
int first(void) { return who() * one; }
int second(void) { return who() * one; }
//--- main.c
int who(void) { return 2; }
int first(void), second(void);
int main(void) { return first() != 1 || second() != 1; }

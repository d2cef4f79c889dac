// The units of a file share each of its symbols, and a static one stays local.

// RUN: rm -rf %t && split-file %s %t && cd %t
// DEFINE: %{flags} =
// DEFINE: %{check} = clang %{split} %{why} %{flags} -c one.c 2>&1 | FileCheck %s --check-prefix=SPLIT \
// DEFINE:   && clang %{split} %{flags} -fclangir-threads=1 -c one.c -o serial.o && cmp one.o serial.o \
// DEFINE:   && clang %{split} %{flags} -fclangir-threads=7 -c one.c -o seven.o && cmp one.o seven.o \
// DEFINE:   && clang %{split} %{flags} -DOTHER -c one.c -o other.o \
// DEFINE:   && %stock-clang %{flags} -c one.c -o stock.o \
// DEFINE:   && llvm-nm -gj one.o > ours.txt && llvm-nm -gj stock.o | diff - ours.txt \
// DEFINE:   && llvm-nm one.o | FileCheck %s --check-prefix=NAMES --implicit-check-not=shared \
// DEFINE:   && clang -fuse-ld=bfd -Wl,--gc-sections main.c one.o other.o -o run && ./run | FileCheck %s \
// DEFINE:   && clang -fuse-ld=gold main.c one.o other.o -o run && ./run | FileCheck %s \
// DEFINE:   && clang -fuse-ld=lld -Wl,--icf=safe main.c one.o other.o -o run && ./run | FileCheck %s
// RUN: %{check}
// REDEFINE: %{flags} = -O2 -g -ffunction-sections -fdata-sections
// RUN: %{check}
// REDEFINE: %{flags} = -O2 -fPIC -fno-semantic-interposition -fcommon -fcf-protection
// RUN: %{check}
// RUN: clang -shared one.o other.o -o libboth.so
// RUN: clang main.c -L. -lboth -Wl,-rpath,%t -o run && ./run | FileCheck %s

// RUN: clang --target=aarch64-linux-gnu %{split} %{why} -O2 -c one.c 2>&1 | FileCheck %s --check-prefix=SPLIT
// RUN: clang --target=aarch64-linux-gnu %{split} -DOTHER -static -fuse-ld=lld main.c one.c one.o -o run
// RUN: qemu-aarch64 ./run | FileCheck %s

// SPLIT: remark: file split into {{[0-9]+}} units
// NAMES-DAG: b counter
// NAMES-DAG: t next
// NAMES-DAG: b perThread
// NAMES-DAG: t twice

// CHECK-COUNT-2: started 1 2
// CHECK-NEXT: 3 30 7 same 42 strong 2 99 abc
// CHECK-NEXT: 3 30 7 same 42 strong 2 99 abc

//--- main.c
void one(void), other(void);
const char *replaced(void) { return "strong"; }
int main(void) {
  one();
  other();
}

//--- one.c
int printf(const char *, ...);
#define APART __attribute__((noinline)) static

static int counter, order;
static _Thread_local int perThread;
static const int table[] = {5, 6, 7};
int tentative __attribute__((weak));

__attribute__((retain)) static inline int next(void) { return ++counter; }
static int twice(int x) { return 2 * x; }
APART int first(void) { return perThread += 10, next(); }
APART int second(void) { return perThread += 20, next(); }
APART int look(int i) { return table[i] + tentative; }
APART int (*address(void))(int) { return twice; }
APART int (*addressAgain(void))(int) { return twice; }
static int renamed(int) __attribute__((alias("twice")));
APART int viaAlias(void) { return renamed(21); }
#ifdef OTHER
#define hook otherHook
#endif
int hook(int) __attribute__((weak, alias("twice")));
__attribute__((weak)) const char *replaced(void) { return "weak"; }

APART int jump(int i) {
  static void *const labels[] = {&&a, &&b};
  goto *labels[i];
a:
  return 1;
b:
  return 2;
}

// This is not the library's, whose effects LLVM knows.
APART unsigned long strlen(const char *s) { return counter = 99; }
APART int afterStrlen(void) {
  counter = 0;
  strlen("");
  return counter;
}

#ifdef OTHER
#define one other
#define LETTERS "others"
extern const char __start_others[];
#define START __start_others
#else
#define LETTERS "letters"
extern const char __start_letters[];
#define START __start_letters
#endif
__attribute__((section(LETTERS), used)) static const char a = 'a', b = 'b', c = 'c';

static int early, late;
__attribute__((constructor)) static void startA(void) { early = ++order; }
__attribute__((constructor)) static void startB(void) {
  late = ++order;
  printf("started %d %d\n", early, late);
}

void one(void) {
  first();
  second();
  int count = next();
  printf("%d %d %d %s %d %s %d %d %.3s\n", count, perThread, look(count - 1),
         address() == addressAgain() && hook == twice ? "same" : "different", viaAlias(),
         replaced(), jump(count - 2), afterStrlen(), START);
}

// The back end's diagnostics come once each, in the order of the source.

// RUN: clang %{split} %{why} -Wframe-larger-than=500 -O1 -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: rm -f %t.o && not clang %{split} -Werror -Wframe-larger-than=500 -O1 -c %s -o %t.o && not ls %t.o

// An error is that of the whole file. If only the split leaves a call that must
// not remain, there is none.
// RUN: not clang %{split} -O1 -DFAILS=1 -DKIND=error -c %s -o %t.o 2> %t.split && not ls %t.o
// RUN: not clang -fclangir -O1 -DFAILS=1 -DKIND=error -c %s -o %t.o 2>&1 | diff - %t.split
// RUN: FileCheck %s --check-prefix=ERROR < %t.split
// RUN: clang %{split} %{why} -O1 -DFAILS=0 -DKIND=error -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=WHOLE
// RUN: clang %{split} -Werror -O1 -DFAILS=0 -DKIND=warning -c %s -o %t.o

void use(void *);

// CHECK: [[#@LINE+1]]:{{.*}} warning: stack frame size {{.*}} in 'a'
void a(void) { char frame[1000]; use(frame); }
// CHECK: [[#@LINE+1]]:{{.*}} warning: stack frame size {{.*}} in 'b'
void b(void) { char frame[2000]; use(frame); use(a); use(a); use(a); }
// CHECK: [[#@LINE+1]]:{{.*}} warning: stack frame size {{.*}} in 'copied'
static void copied(int n) { use(__builtin_alloca(n)); char frame[3000]; use(frame); }
void c(int n) { copied(n); copied(n); }
void d(int n) { copied(n); copied(n); }
// CHECK: remark: file split into

#ifdef FAILS
void banned(void) __attribute__((KIND("never")));
// ERROR: [[#@LINE+1]]:{{.*}} error: call to 'banned'
__attribute__((noinline)) static void checked(int fails) { use(0); if (fails) banned(); }
void e(void) { checked(FAILS); use(e); }
void f(void) { checked(FAILS); use(f); }
// WHOLE: remark: file not split: a unit does not compile alone
#endif

// What the LLVM dialect lacks gets one error, which names it and its place.
// DEFINE: %{case} =
// DEFINE: %{flags} = -fcf-protection
// DEFINE: %{check} = clang -fclangir --target=x86_64-linux-gnu -emit-cir \
// DEFINE:     %{flags} -D%{case} %s -o %t.cir && rm -f %t.mlir \
// DEFINE:   && not cir-opt -cir-to-llvm %t.cir -o %t.mlir 2>&1 \
// DEFINE:   | FileCheck %s --check-prefix=%{case} --implicit-check-not=error: \
// DEFINE:   && not ls %t.mlir

// REDEFINE: %{case} = GOTO
// RUN: %{check}
#ifdef GOTO
int f(int x) {
  x++;
  // GOTO: limits.c:[[@LINE+1]]:3: error: the LLVM dialect cannot express 'asm goto'
  __asm__ goto("jmp %l1" : "=r"(x) : : : out);
  return x;
out:
  return 0;
}
#endif

// REDEFINE: %{case} = FENV
// RUN: %{check}
#ifdef FENV
#pragma STDC FENV_ACCESS ON
int f(double x, float y) {
  double wide = y;
  // FENV: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} strict floating point ('llvm.experimental.constrained.fdiv')
  return x / wide != 0.5;
}
#endif

// REDEFINE: %{case} = REGISTER
// RUN: %{check}
#ifdef REGISTER
register unsigned long sp __asm__("rsp");
long f(void) {
  // REGISTER: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} access to a named register
  return sp;
}
#endif

// The importer would drop these without a word.

// REDEFINE: %{case} = CONVENTION
// RUN: %{check}
#ifdef CONVENTION
// CONVENTION: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} the calling convention 'preserve_none'
__attribute__((preserve_none)) int f(int x) { return x; }
#endif

// REDEFINE: %{case} = POINTER
// RUN: %{check}
#ifdef POINTER
void f(__attribute__((preserve_none)) void (*callee)(int)) {
  // POINTER: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} the calling convention 'preserve_none'
  callee(1);
}
#endif

// REDEFINE: %{case} = NOTRACK
// RUN: %{check}
#ifdef NOTRACK
void f(__attribute__((nocf_check)) void (*callee)(void)) {
  // NOTRACK: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} 'nocf_check' on an indirect call
  callee();
}
#endif

// REDEFINE: %{case} = MODEL
// RUN: %{check}
#ifdef MODEL
// MODEL: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} a variable's own code model
int far __attribute__((model("large")));
#endif

// REDEFINE: %{case} = TRAP
// REDEFINE: %{flags} = -ftrap-function=tf
// RUN: %{check}
#ifdef TRAP
void f(void) {
  // TRAP: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} 'trap-func-name' on a call of 'llvm.trap'
  __builtin_trap();
}
#endif

// REDEFINE: %{case} = SIGNATURE
// REDEFINE: %{flags} = -fsanitize=function
// RUN: %{check}
#ifdef SIGNATURE
// SIGNATURE: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} the metadata 'func_sanitize'
int f(int a) { return a; }
#endif

// REDEFINE: %{case} = MERGE
// REDEFINE: %{flags} = -O2
// RUN: %{check}
#ifdef MERGE
void g(void);
void f(void) {
  // MERGE: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} 'nomerge' on a call of 'g'
  [[clang::nomerge]] g();
}
#endif

// REDEFINE: %{case} = INVOKE
// REDEFINE: %{flags} = -fexceptions
// RUN: %{check}
#ifdef INVOKE
void g(void), end(int *);
void f(void) {
  int x __attribute__((cleanup(end)));
  // INVOKE: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} 'noinline' on a call of 'g' that unwinds to a cleanup
  [[clang::noinline]] g();
}
#endif

// REDEFINE: %{case} = ROUNDING
// REDEFINE: %{flags} = -frounding-math
// RUN: %{check}
#ifdef ROUNDING
double g(double);
double f(void) {
  // ROUNDING: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} 'strictfp' on a call of 'g'
  return g(1.5);
}
#endif

// REDEFINE: %{case} = LOOP
// REDEFINE: %{flags} =
// RUN: %{check}
#ifdef LOOP
// LOOP: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} the metadata 'llvm.loop.align'
void f(int n) {
  [[clang::code_align(64)]] while (n--) {}
}
#endif

// REDEFINE: %{case} = UNCHECKED
// REDEFINE: %{flags} = -fsanitize=address
// RUN: %{check}
#ifdef UNCHECKED
// UNCHECKED: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} 'no_sanitize' on a variable
int bare __attribute__((no_sanitize("address")));
#endif

// REDEFINE: %{case} = EXPORT
// REDEFINE: %{flags} = --target=x86_64-windows-gnu
// RUN: %{check}
#ifdef EXPORT
// EXPORT: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} 'dllexport'
__attribute__((dllexport)) int shared = 1;
#endif

// REDEFINE: %{case} = DOUBLES
// REDEFINE: %{flags} = --target=powerpc64le-linux-gnu
// RUN: %{check}
#ifdef DOUBLES
// DOUBLES: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} a constant of type 'ppc_fp128'
long double pair = 1.1L;
#endif

// REDEFINE: %{case} = PAIRS
// REDEFINE: %{flags} = --target=powerpc64le-linux-gnu
// RUN: %{check}
#ifdef PAIRS
// PAIRS: limits.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} a constant of type 'ppc_fp128'
long double pairs[] = {1.1L, 2};
#endif

// REDEFINE: %{case} = COVERAGE
// REDEFINE: %{flags} = --coverage
// RUN: %{check}
#ifdef COVERAGE
// COVERAGE: limits.c:0:0: error: {{.*}} the metadata 'llvm.gcov'
void f(void) {}
#endif

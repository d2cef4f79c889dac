// What the LLVM dialect lacks gets one error, which names it and its place.
// DEFINE: %{case} =
// DEFINE: %{check} = clang -fclangir --target=x86_64-linux-gnu -emit-cir \
// DEFINE:     -fcf-protection -D%{case} %s -o %t.cir && rm -f %t.mlir \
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

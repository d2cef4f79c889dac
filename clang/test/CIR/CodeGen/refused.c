// What is not supported gets one error with a location, and no output.
// DEFINE: %{fails} = rm -f %t.o && not clang -fclangir -c -o %t.o
// DEFINE: %{check} = %s 2> %t.txt && not test -e %t.o && FileCheck %s < %t.txt --implicit-check-not=error: --check-prefix

// RUN: %{fails} -x c++ %{check}=CXX
// CXX: refused.c:1:1: error: C++ is not supported with -fclangir
// RUN: %{fails} -x objective-c %{check}=OBJC
// OBJC: refused.c:1:1: error: Objective-C is not supported with -fclangir
// RUN: %{fails} -fprofile-instr-generate %{check}=FLAG
// FLAG: error: '-fprofile-instr-generate' is not supported with -fclangir

// RUN: %{fails} -fblocks -DBLOCK %{check}=BLOCK
#ifdef BLOCK
// BLOCK: refused.c:[[@LINE+1]]:{{[0-9]+}}: error: the type 'void (^)(void)' is not supported with -fclangir
void f(void) { void (^block)(void) = ^{}; block(); }
#endif

// RUN: %{fails} -fopenmp -DOPENMP %{check}=OPENMP
#ifdef OPENMP
void f(void) {
// OPENMP: refused.c:[[@LINE+1]]:1: error: the statement 'OMPParallelDirective' is not supported with -fclangir
#pragma omp parallel
  ;
}
#endif

// RUN: %{fails} -DALIAS %{check}=ALIAS
#ifdef ALIAS
// ALIAS: refused.c:[[@LINE+1]]:29: error: alias must point to a defined variable or function
void f(void) __attribute__((alias("nowhere")));
#endif

// RUN: %{fails} -DRANGE %{check}=RANGE
#ifdef RANGE
// RANGE: refused.c:[[@LINE+1]]:28: error: a range designator whose value has side effects is not
void f(int k) { int a[4] = {[0 ... 3] = ++k}; }
#endif

// RUN: %{fails} --target=x86_64-linux-gnu -DCLONES %{check}=CLONES
#ifdef CLONES
// CLONES: refused.c:[[@LINE+1]]:{{[0-9]+}}: error: a static address of a label, in a function with
__attribute__((target_clones("avx2", "default"))) void f(void) { static void *p = &&a; a: goto *p; }
#endif

// RUN: %{fails} --target=x86_64-linux-gnu -DAVX %{check}=AVX
#ifdef AVX
typedef double Wide __attribute__((vector_size(32)));
__attribute__((target("avx"))) void takes(Wide);
// AVX: refused.c:[[@LINE+1]]:19: error: AVX vector argument of type 'Wide' {{.*}} without 'avx' enabled changes the ABI
void f(Wide *p) { takes(*p); }
#endif

// Errors of the back end have their locations too.
// RUN: %{fails} -DFORBIDDEN %{check}=FORBIDDEN
#ifdef FORBIDDEN
__attribute__((error("do not"))) void forbidden(void);
// FORBIDDEN: refused.c:[[@LINE+1]]:16: error: call to 'forbidden' declared with 'error' attribute: do not
void f(void) { forbidden(); }
#endif

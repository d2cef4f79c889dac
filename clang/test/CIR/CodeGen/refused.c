// What is not supported gets one error with a location, and no output.
// DEFINE: %{fails} = rm -f %t.o && not clang -fclangir -c -o %t.o
// DEFINE: %{check} = %s 2> %t.txt && not test -e %t.o && FileCheck %s < %t.txt --implicit-check-not=error: --check-prefix

// RUN: %{fails} -x objective-c %{check}=OBJC
// OBJC: refused.c:1:1: error: Objective-C is not supported with -fclangir
// RUN: %{fails} -fprofile-instr-generate -fcoverage-mapping -fcoverage-mcdc %{check}=FLAG
// FLAG: error: '-fcoverage-mcdc' is not supported with -fclangir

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

// An attribute that is not known to be honoured is refused where it is used.
// RUN: clang -fclangir --target=msp430 -DHANDLER -c %s -o %t.o
// RUN: %{fails} --target=msp430 -DHANDLER -DDEFINED %{check}=HANDLER
#ifdef HANDLER
// HANDLER: refused.c:[[@LINE+1]]:16: error: the attribute 'interrupt' is not supported
__attribute__((interrupt(2))) void handler(void);
void (*vector)(void) = handler;
#ifdef DEFINED
void handler(void) {}
#endif
#endif

// RUN: %{fails} --target=x86_64-linux-gnu -DPARAMETER %{check}=PARAMETER
#ifdef PARAMETER
typedef __attribute__((swiftcall)) void Method(void *__attribute__((swift_context)));
// PARAMETER: refused.c:[[@LINE+1]]:{{[0-9]+}}: error: the attribute 'swift_context' is not supported
void f(Method *method) { method(0); }
#endif

// RUN: %{fails} --target=wasm32 -DTYPE %{check}=TYPE
#ifdef TYPE
// TYPE: refused.c:[[@LINE+1]]:{{[0-9]+}}: error: the attribute '__funcref' is not supported
void f(void (*__funcref reference)(void)) {}
#endif

// RUN: %{fails} -std=c23 -DSTATEMENT %{check}=STATEMENT
#ifdef STATEMENT
// STATEMENT: refused.c:[[@LINE+1]]:18: error: the attribute 'atomic' is not supported
void f(void) { [[clang::atomic(remote_memory)]] {} }
#endif

// Without debug information, BPF has no relocations. No other target has any.
// RUN: %{fails} --target=bpf -DCORE %{check}=CORE
// RUN: %{fails} --target=x86_64-linux-gnu -g -DCORE %{check}=NOT-BPF
#ifdef CORE
struct task { int pad[10]; int pid; };
// CORE: refused.c:[[@LINE+2]]:33: error: '__builtin_preserve_access_index' needs '-g'
// NOT-BPF: refused.c:[[@LINE+1]]:33: error: the builtin '__builtin_preserve_access_index' is not supported
int f(struct task *t) { return *__builtin_preserve_access_index(&t->pid); }
#endif

// RUN: %{fails} --target=bpf -DARENA %{check}=ARENA
#ifdef ARENA
struct task { int pid; } __attribute__((preserve_static_offset));
// ARENA: refused.c:[[@LINE+1]]:{{[0-9]+}}: error: 'preserve_static_offset' in an address space is not supported
int f(struct task __attribute__((address_space(1))) *t) { return t->pid; }
#endif

// RUN: %{fails} --target=bpf -g -DMARK %{check}=MARK
#ifdef MARK
// MARK: refused.c:[[@LINE+1]]:{{[0-9]+}}: error: a relocated access to this empty member is not supported
struct task { long bits : 40; struct {} mark; } __attribute__((preserve_access_index, preserve_static_offset));
void *f(struct task *t) { return &t->mark; }
#endif

// RUN: %{fails} --target=nvptx64 -S -DPRINTF %{check}=PRINTF
#ifdef PRINTF
// PRINTF: refused.c:[[@LINE+1]]:16: error: the builtin '__builtin_printf' is not supported
void f(void) { __builtin_printf("%d", 1); }
#endif

// RUN: %{fails} --target=amdgcn -nogpulib -DSHARED %{check}=SHARED
#ifdef SHARED
// SHARED: refused.c:[[@LINE+1]]:{{[0-9]+}}: error: a null pointer to a GPU's local or private memory is not
int f(__attribute__((address_space(3))) int *p) { return !p; }
#endif

// RUN: %{fails} --target=nvptx64 -S -DHOLE %{check}=HOLE
#ifdef HOLE
union U { struct { char c; long l; } s; long both[2]; };
// HOLE: refused.c:[[@LINE+1]]:9: error: passing 'union U', whose union has data where this convention has a hole, is not
union U f(union U *p) { return *p; }
#endif

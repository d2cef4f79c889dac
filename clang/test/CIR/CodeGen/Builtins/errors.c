// RUN: split-file %s %t
// DEFINE: %{verify} = clang -cc1 -fclangir -emit-llvm -o %t/out.ll -verify
// RUN: %{verify} -triple x86_64-linux-gnu %t/builtin-feature.c
// RUN: %{verify} -triple x86_64-linux-gnu %t/inline-feature.c
// RUN: %{verify} -triple x86_64-linux-gnu %t/generic.c
// RUN: %{verify} -triple x86_64-linux-gnu %t/elementwise.c
// RUN: %{verify} -triple x86_64-linux-gnu %t/opencl.c
// RUN: %{verify} -triple x86_64-linux-gnu %t/misaligned.c
// RUN: %{verify} -triple x86_64-linux-gnu %t/dispatch.c
// RUN: %{verify} -triple x86_64-windows-msvc %t/no-ifunc.c
// RUN: %{verify} -triple aarch64-linux-gnu %t/target.c

//--- builtin-feature.c
// expected-error@+1 {{'__builtin_ia32_pdep_si' needs target feature bmi2}}
int f(int x) { return __builtin_ia32_pdep_si(x, x); }

//--- inline-feature.c
__attribute__((always_inline, target("avx2"))) static inline void wide(void) {}
__attribute__((target("avx512f"))) void wider(void) { wide(); }
// expected-error@+1 {{always_inline function 'wide' requires target feature 'avx2'}}
void plain(void) { wide(); }

//--- generic.c
// expected-error@+1 {{the builtin '__builtin_init_dwarf_reg_size_table' is not supported}}
void f(void *p) { __builtin_init_dwarf_reg_size_table(p); }

//--- elementwise.c
// expected-error@+1 {{'__builtin_elementwise_abs' on this type is not supported}}
void *f(char *p) { return __builtin_elementwise_abs(p); }

//--- opencl.c
// expected-error@+1 {{the builtin '__opencl_atomic_init' is not supported}}
void f(_Atomic int *p) { __opencl_atomic_init(p, 1); }

//--- misaligned.c
struct Pair { int a, b; };
// expected-warning@+1 {{misaligned atomic operation}}
void f(struct Pair *p) { __atomic_load(p, p + 1, 0); }

//--- dispatch.c
// expected-error@+1 {{'cpu_dispatch' or 'cpu_specific' is not supported}}
__attribute__((cpu_specific(atom))) void f(void) {}

//--- no-ifunc.c
// expected-error@+1 {{a function with several versions, on this target, is not supported}}
__attribute__((target_clones("avx", "default"))) void f(void) {}

//--- target.c
// expected-error@+1 {{the builtin '__builtin_arm_get_sme_state' is not supported}}
void f(unsigned long *p) { __builtin_arm_get_sme_state(p, p + 1); }

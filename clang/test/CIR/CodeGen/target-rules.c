// Rules that only one target has.
// DEFINE: %{ir} = clang -fclangir -fverify-intermediate-code -w -S -emit-llvm %s -o -

// RUN: %{ir} --target=riscv64-linux-gnu -march=rv64gcv_zicfiss1p0_zimop -menable-experimental-extensions \
// RUN:   -fcf-protection=return -finline-max-stacksize=64 | FileCheck %s --check-prefix=RISCV
// RISCV: attributes #0 = {{.*}} vscale_range(2,1024) {{.*}}"hw-shadow-stack" "inline-max-stacksize"="64"
// RUN: %{ir} --target=aarch64-linux-gnu -march=armv8-a+sve -msve-vector-bits=256 | FileCheck %s --check-prefix=SVE
// SVE: attributes #0 = {{.*}} vscale_range(2,2)

// RUN: %{ir} --target=wasm32 | FileCheck %s --check-prefix=WASM
// WASM: @__main_void = hidden alias i32 (), ptr @main
// WASM-DAG: declare void @host_log(i32 noundef) [[IMPORT:#[0-9]+]]
// WASM-DAG: declare i32 @old(...) [[OLD:#[0-9]+]]
// WASM-DAG: attributes [[IMPORT]] = {{.*}} "wasm-import-module"="host" "wasm-import-name"="log_i32"
// WASM-DAG: attributes [[OLD]] = {{.*}} "no-prototype"

// RUN: %{ir} --target=avr | FileCheck %s --check-prefix=AVR
// AVR: @entry = dso_local global ptr addrspace(1) @main
// RUN: %{ir} --target=amdgcn -nogpulib | FileCheck %s --check-prefix=GPU
// GPU: @limit = {{.*}} addrspace(4) constant i32 3
// GPU: @entry = {{.*}} addrspace(1) global ptr @main
// RUN: %{ir} --target=xcore | FileCheck %s --check-prefix=XCORE
// XCORE: @limit = {{.*}} section ".cp.rodata"
// RUN: %{ir} --target=mips-linux-gnu | FileCheck %s --check-prefix=MIPS
// MIPS: "long-call"

// RUN: %{ir} -ffreestanding | FileCheck %s --check-prefix=TWICE
// TWICE: declare i32 @setjmp(ptr noundef) [[TWICE:#[0-9]+]]
// TWICE: attributes [[TWICE]] = { returns_twice

// Both complex types use one helper, where they have one format.
// RUN: %{ir} --target=thumbv7m-none-eabi | FileCheck %s --check-prefix=SHARED
// SHARED-COUNT-2: call void @__muldc3(

// A vector of three gets its fourth lane, which another member has data in.
// RUN: %{ir} --target=aarch64-linux-gnu | FileCheck %s --check-prefix=LANES
// LANES: define {{.*}} @fourth([1 x <4 x float>]

// RUN: not %{ir} --target=aarch64-linux-gnu -mgeneral-regs-only 2>&1 | FileCheck %s --check-prefix=NOFP
// NOFP: target-rules.c:{{[0-9:]+}} error: ABI 'aapcs' cannot pass a floating-point or vector type

__attribute__((import_module("host"), import_name("log_i32"), long_call)) void host_log(int);
int old();
int setjmp(void *);
const int limit = 3;
int main(void) { host_log(42); return old(1, 2) + setjmp(0); }
int (*entry)(void) = main;
_Complex double square(_Complex double z) { return z * z; }
#ifdef __thumb__
_Complex long double squarel(_Complex long double z) { return z * z; }
#endif
typedef union { float three __attribute__((ext_vector_type(3))), four __attribute__((vector_size(16))); } Lanes;
#if defined(__aarch64__)
float fourth(Lanes l) { return l.four[3]; }
#endif

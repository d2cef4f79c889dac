// Each attribute does what it does in stock Clang, on every architecture.
// DEFINE: %{same} = cir-abi-diff --promises %s -O2 -w -nogpulib
// RUN: %{same} --target=aarch64-linux-gnu,arm64-apple-macos,amdgcn,armv7-linux-gnueabihf,avr,bpf
// RUN: %{same} --target=hexagon,lanai,loongarch64,m68k,mips-linux-gnu,msp430,nvptx64
// RUN: %{same} --target=powerpc64le-linux-gnu,r600,riscv64,sparcv9,spirv64,s390x-linux-gnu,ve
// RUN: %{same} --target=wasm32,i686-linux-gnu,x86_64-linux-gnu,x86_64-windows-msvc,xcore,xtensa
// RUN: %{same} -ffast-math -fno-strict-overflow -ffinite-loops -fzero-call-used-regs=used
// RUN: %{same} -Og -fkeep-static-consts
// RUN: %{same} -fsanitize=null,signed-integer-overflow

// RUN: clang -fclangir --target=x86_64-linux-gnu -O2 -Xclang -disable-llvm-passes -w -S -emit-llvm %s -o - | FileCheck %s
#define A(...) __attribute__((__VA_ARGS__))
typedef __SIZE_TYPE__ size_t;

// On a declaration, a definition and their calls.
#define TRY(name, ...)                                                         \
  A(name __VA_ARGS__) void *declared_##name(void *, size_t);                   \
  A(name __VA_ARGS__) void *defined_##name(void *p, size_t n) { return p; }    \
  void *calls_##name(void *p) { return declared_##name(defined_##name(p, 8), 16); }
TRY(cold) TRY(hot) TRY(pure) TRY(const) TRY(malloc) TRY(alloc_size, (2))
TRY(alloc_align, (2)) TRY(assume_aligned, (32)) TRY(returns_twice) TRY(nothrow)
TRY(leaf) TRY(noinline) TRY(optnone) TRY(minsize) TRY(nodebug) TRY(noduplicate)
TRY(convergent) TRY(noconvergent) TRY(nomerge) TRY(not_tail_called)
TRY(disable_tail_calls) TRY(no_instrument_function) TRY(no_stack_protector)
TRY(no_profile_instrument_function) TRY(no_split_stack) TRY(nouwtable)
TRY(no_sanitize, ("address")) TRY(disable_sanitizer_instrumentation)
TRY(speculative_load_hardening) TRY(no_speculative_load_hardening)
TRY(aligned, (64)) TRY(weak) TRY(used) TRY(retain) TRY(visibility, ("hidden"))
TRY(annotate, ("x", 1)) TRY(flatten) TRY(cfi_canonical_jump_table) TRY(nonnull)
TRY(returns_nonnull) TRY(min_vector_width, (256)) TRY(warning, ("w"))
TRY(zero_call_used_regs, ("all")) TRY(btf_decl_tag, ("t")) TRY(artificial)
TRY(no_caller_saved_registers) TRY(long_call) TRY(short_call) TRY(nomips16)
TRY(nomicromips) TRY(bpf_fastcall) TRY(force_align_arg_pointer)
TRY(function_return, ("thunk-extern")) TRY(import_name, ("n"))

int common A(common), weak A(weak), kept A(used, retain), raw A(loader_uninitialized);
static int local = 1;
#pragma weak exported = local
A(no_destroy) int idle;
struct A(abi_tag("v")) Tagged { int i; } tagged;
A(constructor(200)) void early(void) {}
A(destructor) void late(void) {}
int main(void) { for (;;) {} }

void unset(void) { _Bool never; static const int unused = 1; }

typedef int Vector A(vector_size(16));
Vector *exposed;

// CHECK-LABEL: @annotated(
// CHECK: call void @llvm.var.annotation
// CHECK: call ptr @llvm.ptr.annotation
struct Noted { int field A(annotate("field", 2, "text")); };
int annotated(struct Noted *p A(annotate("parameter"))) { return p->field; }

// CHECK-LABEL: @frozen(
// CHECK: freeze i32
int tolerant(A(maybe_undef) int);
int frozen(void) { int unset; return tolerant(unset); }

// Even a `const` function reads the copy of a variadic argument.
// CHECK: declare i32 @sum(i32 noundef, ...) [[SUM:#[0-9]+]]
// CHECK: attributes [[SUM]] = { nounwind willreturn memory(argmem: readwrite)
A(const) int sum(int, ...);
int summed(void) { return sum(1, 2); }

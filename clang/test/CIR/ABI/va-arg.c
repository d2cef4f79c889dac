// The shape of va_arg: in full on x86-64, and each other target's own rule.
// DEFINE: %{lower} = clang -fclangir -emit-cir %s -o -
// DEFINE: %{check} = cir-opt -cir-call-conv-lowering | FileCheck %s --implicit-check-not=cir.va_arg
// RUN: %{lower} --target=x86_64-linux-gnu | %{check} --check-prefix=X86
// RUN: %{lower} --target=x86_64-pc-windows-msvc | %{check} --check-prefix=WIN64
// RUN: %{lower} --target=aarch64-linux-gnu | %{check} --check-prefix=AARCH64
// RUN: %{lower} --target=s390x-linux-gnu | %{check} --check-prefix=S390X
// RUN: %{lower} --target=arm-linux-gnueabihf | %{check} --check-prefix=ARM
// RUN: %{lower} --target=i686-linux-gnu | %{check} --check-prefix=I386
// RUN: %{lower} --target=riscv64-linux-gnu | %{check} --check-prefix=SLOTS
// RUN: %{lower} --target=powerpc64le-linux-gnu | %{check} --check-prefix=SLOTS
// RUN: %{lower} --target=loongarch64-linux-gnu | %{check} --check-prefix=SLOTS
// RUN: %{lower} --target=mips64-linux-gnuabi64 | %{check} --check-prefix=SLOTS
// RUN: %{lower} --target=arm64-apple-macos | %{check} --check-prefix=SLOTS
// RUN: %{lower} --target=aarch64-w64-windows-gnu | %{check} --check-prefix=SLOTS
// RUN: %{lower} --target=mips-linux-gnu | %{check} --check-prefix=ARM
// RUN: %{lower} --target=riscv32-none-elf | %{check} --check-prefix=POINTER
// RUN: %{lower} --target=wasm32 | %{check} --check-prefix=POINTER

struct Mixed { long long count; double weight; };
struct Mixed next(__builtin_va_list *list) {
  return __builtin_va_arg(*list, struct Mixed);
}

// One register of each class must be left, and the two are put together.
// X86: %[[GP_LIMIT:.*]] = cir.const #cir.int<40>
// X86-NEXT: %[[GP_FITS:.*]] = cir.cmp le %[[GP:.*]], %[[GP_LIMIT]]
// X86: %[[FP_LIMIT:.*]] = cir.const #cir.int<160>
// X86-NEXT: %[[FP_FITS:.*]] = cir.cmp le %[[FP:.*]], %[[FP_LIMIT]]
// X86-NEXT: %[[FITS:.*]] = cir.and %[[GP_FITS]], %[[FP_FITS]]
// X86-NEXT: cir.ternary(%[[FITS]], true {
// X86: cir.ptr_stride %{{.*}}, %[[GP]]
// X86: cir.ptr_stride %{{.*}}, %[[FP]]
// X86: cir.load align(8) %{{.*}} : !cir.ptr<!u64i>
// X86: cir.load align(8) %{{.*}} : !cir.ptr<!cir.double>
// X86: }, false {
// X86: cir.const #cir.int<16>

// The slot holds a pointer.
// WIN64: cir.const #cir.int<8>
// WIN64: cir.load align(8) %{{.*}} : !cir.ptr<!cir.ptr<!u8i>>

// Two general registers.
// AARCH64: cir.const #cir.int<24>
// AARCH64: cir.cmp lt
// AARCH64: cir.const #cir.int<16> : !s32i
// AARCH64: cir.cmp le

// A pointer in one of five general registers.
// S390X: cir.const #cir.int<5>
// S390X-NEXT: cir.cmp lt

// On RV32 and WebAssembly too, in a slot of four bytes.
// POINTER: cir.const #cir.int<4>
// POINTER: cir.load align(4) %{{.*}} : !cir.ptr<!cir.ptr<!u8i>>

// ARM and O32 align the list to 8, and the others take the next slots as they are.
// ARM: cir.cast ptr_to_int
// ARM: cir.and
// ARM: cir.const #cir.int<16>
// I386-NOT: ptr_to_int
// I386: cir.const #cir.int<16> : !s32i
// SLOTS-NOT: ptr_to_int
// SLOTS: cir.const #cir.int<16> : !s64i

// The shape of NEON and ACLE. `utils/suites intrinsics-*` has each intrinsic.

// DEFINE: %{cir} = clang -fclangir -fverify-intermediate-code -ffreestanding
// DEFINE: %{aarch64} = --target=aarch64-linux-gnu -march=armv8.2-a+dotprod+fp16+aes+ls64
// DEFINE: %{arm} = --target=arm-linux-gnueabihf -march=armv8.2-a+dotprod+fp16+crypto
// RUN: %{cir} %{aarch64} -O1 -S -emit-llvm %s -o %t.ll
// RUN: FileCheck %s --check-prefixes=CHECK,AARCH64 < %t.ll
// RUN: %{cir} %{arm} -O1 -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,ARM

// CIR text holds all of it.
// RUN: %{cir} %{aarch64} -O1 -emit-cir %s -o %t.cir
// RUN: FileCheck %s --check-prefix=CIR < %t.cir
// RUN: %{cir} %{aarch64} -O1 -S -emit-llvm %t.cir -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,AARCH64

// RUN: cir-abi-diff --promises %s -O2 -ffreestanding %{aarch64}
// RUN: cir-abi-diff --promises %s -O2 -ffreestanding %{arm}

#include <arm_acle.h>
#include <arm_neon.h>

// CIR: cir.call_llvm_intrinsic "aarch64.neon.sqshrn" {{.*}} : (!cir.vector<8 x !s16i>, !s32i) -> !cir.vector<8 x !s8i>
// CHECK-LABEL: @narrow(
// AARCH64: call <8 x i8> @llvm.aarch64.neon.sqshrn.v8i8(<8 x i16> %{{.*}}, i32 3)
// ARM: call <8 x i8> @llvm.arm.neon.vqshiftns.v8i8(<8 x i16> %{{.*}}, <8 x i16> splat (i16 -3))
int8x8_t narrow(int16x8_t v) { return vqshrn_n_s16(v, 3); }

// CHECK-LABEL: @shift_out(
// CHECK: ashr <4 x i32> %{{.*}}, splat (i32 31)
int32x4_t shift_out(int32x4_t v) { return vshrq_n_s32(v, 32); }

// CHECK-LABEL: @one_lane(
// CHECK: shl <1 x i64> %{{.*}}, splat (i64 19)
void one_lane(int64x1_t *v) { *v = vshl_n_s64(*v, 19); }

// A load has the alignment of its pointer, and no type for alias analysis.
// CHECK-LABEL: @load(
// CHECK: load <8 x i16>, ptr %{{.*}}, align 2{{$}}
uint16x8_t load(const uint16_t *p) { return vld1q_u16(p); }

// CHECK-LABEL: @deinterleave(
// AARCH64: @llvm.aarch64.neon.ld3.v16i8.p0(ptr %{{.*}})
// ARM: @llvm.arm.neon.vld3.v16i8.p0(ptr %{{.*}}, i32 1)
uint8x16x3_t deinterleave(const uint8_t *p) { return vld3q_u8(p); }

// CHECK-LABEL: @dot(
// CHECK: neon.udot.v4i32.v16i8(
uint32x4_t dot(uint32x4_t sum, uint8x16_t v) { return vdotq_u32(sum, v, v); }

// CHECK-LABEL: @halves(
// CHECK: @llvm.fma.v8f16(<8 x half> %[[B:.*]], <8 x half> %[[B]], <8 x half> %
float16x8_t halves(float16x8_t a, float16x8_t b) { return vfmaq_f16(a, b, b); }

// CHECK-LABEL: @encrypt(
// AARCH64: @llvm.aarch64.crypto.aese(
// ARM: @llvm.arm.neon.aese(
uint8x16_t encrypt(uint8x16_t v, uint8x16_t key) { return vaeseq_u8(v, key); }

// CHECK-LABEL: @idle(
// CHECK: .dsb(i32 15)
// CHECK: .hint(i32 3)
// AARCH64: @llvm.aarch64.ldxr.p0(ptr elementtype(i16) %
// ARM: @llvm.arm.ldrex.p0(ptr elementtype(i16) %
short idle(short *p) {
  __dsb(15);
  __wfi();
  return __builtin_arm_ldrex(p);
}

#ifdef __aarch64__
// AARCH64-LABEL: @store_block(
// AARCH64: @llvm.aarch64.st64b(ptr
void store_block(void *device, data512_t *data) { __arm_st64b(device, *data); }
#endif

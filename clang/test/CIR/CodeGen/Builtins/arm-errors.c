// What Arm's and RISC-V's vector headers have, and Strut does not.

// RUN: split-file %s %t
// DEFINE: %{refuse} = not clang -fclangir -ffreestanding -c -o %t/out.o
// DEFINE: %{aarch64} = %{refuse} --target=aarch64-linux-gnu -march=armv9-a+sme
// DEFINE: %{arm} = %{refuse} --target=arm-linux-gnueabihf -march=armv8.3-a
// DEFINE: %{check} = FileCheck --implicit-check-not=error:
// RUN: rm -f %t/out.o
// RUN: %{aarch64} %t/sve-type.c 2>&1 | %{check} %t/sve-type.c
// RUN: %{aarch64} %t/sve-builtin.c 2>&1 | %{check} %t/sve-builtin.c
// RUN: %{aarch64} %t/sme.c 2>&1 | %{check} %t/sme.c
// RUN: %{aarch64} %t/prefetch.c 2>&1 | %{check} %t/prefetch.c
// RUN: %{arm} %t/complex.c 2>&1 | %{check} %t/complex.c
// RUN: %{arm} %t/wide-lanes.c 2>&1 | %{check} %t/wide-lanes.c
// RUN: %{refuse} --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 \
// RUN:   %t/helium.c 2>&1 | %{check} %t/helium.c
// RUN: %{refuse} --target=riscv64-linux-gnu -march=rv64gcv %t/riscv.c 2>&1 \
// RUN:   | %{check} %t/riscv.c
// RUN: not test -e %t/out.o

//--- sve-type.c
#include <arm_sve.h>
// CHECK: sve-type.c:3:{{.*}} error: {{.*}}'__SVInt8_t'{{.*}} is not supported
void f(svint8_t *p) { svint8_t v = *p; }

//--- sve-builtin.c
#include <arm_sve.h>
// CHECK: sve-builtin.c:3:{{.*}} error: the builtin '__builtin_sve_svcntb' is not supported
long f(void) { return svcntb(); }

//--- sme.c
#include <arm_sme.h>
// CHECK: sme.c:3:{{.*}} error: the builtin '__builtin_sme_svcntsb' is not supported
long f(void) { return svcntsb(); }

//--- prefetch.c
// CHECK: prefetch.c:2:{{.*}} error: an operand of '__builtin_arm_range_prefetch_x' that is no constant is not supported
void f(void *p, int n) { __builtin_arm_range_prefetch_x(p, 0, 0, 8, 1, 0, n); }

//--- complex.c
#include <arm_neon.h>
// CHECK: error: the builtin '__builtin_neon_vcmla_f32' is not supported
float32x2_t f(float32x2_t v) { return vcmla_f32(v, v, v); }

//--- wide-lanes.c
#include <arm_neon.h>
// CHECK: wide-lanes.c:3:{{.*}} error: the builtin '__builtin_neon_vld2q_dup_v' is not supported
void f(int64x2x2_t *out, int64_t *in) { *out = vld2q_dup_s64(in); }

//--- helium.c
#include <arm_mve.h>
// CHECK: helium.c:3:{{.*}} error: the builtin '__builtin_arm_mve_vaddq_s8' is not supported
int8x16_t f(int8x16_t v) { return vaddq_s8(v, v); }

//--- riscv.c
#include <riscv_vector.h>
// CHECK: riscv.c:3:{{.*}} error: {{.*}}vsetvli{{.*}} is not supported
long f(long n) { return __riscv_vsetvl_e8m1(n); }

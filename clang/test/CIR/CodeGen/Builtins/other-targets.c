// RUN: clang --target=aarch64-linux-gnu -fclangir -fverify-intermediate-code \
// RUN:   -S -emit-llvm %s -o - | FileCheck %s --check-prefix=AARCH64
// RUN: clang --target=powerpc64le-linux-gnu -mabi=ieeelongdouble -fclangir \
// RUN:   -fverify-intermediate-code -w -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=PPC
// RUN: clang --target=x86_64-linux-gnu -mavx512f -fclangir \
// RUN:   -fverify-intermediate-code -O1 -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=AVX512

#if defined(__aarch64__)
// AARCH64: call void @llvm.aarch64.dmb(i32 11)
void barrier(void) { __builtin_arm_dmb(11); }

#elif defined(__powerpc__)
// PPC: call fp128 @cbrtf128(
// PPC: call {{.*}} @__printfieee128(
void names(long double x) { __builtin_printf("%La", __builtin_cbrtl(x)); }

#else
typedef int Ints __attribute__((vector_size(64)));

// AVX512: %[[MASK:.*]] = icmp ult <16 x i32>
// AVX512: select <16 x i1> %[[MASK]]
// AVX512: "min-legal-vector-width"="512"
void masks(Ints *v) {
  v[0] = __builtin_ia32_selectd_512(
      __builtin_ia32_ucmpd512_mask(v[0], v[1], 1, -1), v[2] + 1, v[3] + 2);
}
#endif

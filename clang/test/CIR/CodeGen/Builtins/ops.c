// RUN: clang --target=x86_64-linux-gnu -fclangir -emit-cir %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,ERRNO
// RUN: clang --target=x86_64-linux-gnu -fclangir -emit-cir %s -o - \
// RUN:   -fno-math-errno | FileCheck %s --check-prefixes=CHECK,NO-ERRNO
// RUN: clang --target=x86_64-linux-gnu -fclangir -emit-cir %s -o - \
// RUN:   -fno-builtin | FileCheck %s --check-prefix=NO-BUILTIN

double sqrt(double), fabs(double);
void *memcpy(void *, const void *, unsigned long);

// CHECK-LABEL: @folded(
// CHECK-NOT: cir.popcount
// CHECK: cir.const #cir.int<3> : !s32i
int folded(void) { return __builtin_popcount(7); }

// CHECK-LABEL: @bits(
// CHECK: cir.clz {{.*}} poison_zero : !u64i
// CHECK: cir.rotate left
int bits(unsigned long x) {
  return __builtin_clzl(x) + __builtin_rotateleft64(x, 3);
}

// CHECK-LABEL: @mixed_overflow(
// CHECK: cir.mul.overflow {{.*}} : !cir.int<s, 33> -> !s16i
_Bool mixed_overflow(int a, unsigned b, short *result) {
  return __builtin_mul_overflow(a, b, result);
}

// CHECK-LABEL: @math(
// CHECK: cir.fabs
// ERRNO: cir.call @sqrt(
// NO-ERRNO: cir.sqrt
// NO-BUILTIN-LABEL: @math(
// NO-BUILTIN: cir.call @fabs(
double math(double x) { return sqrt(fabs(x)); }

// CHECK-LABEL: @copies(
// CHECK: cir.libc.memcpy {{.*}}dst_alignment = 8 {{.*}}src_alignment = 4
// CHECK: cir.libc.memset
// CHECK: cir.call @__memset_chk(
// NO-BUILTIN-LABEL: @copies(
// NO-BUILTIN: cir.call @memcpy(
// NO-BUILTIN: cir.libc.memset
void copies(long *to, int *from) {
  memcpy(to, from, 8);
  __builtin___memset_chk(to, 0, 8, 8);
  __builtin___memset_chk(to, 0, 9, 8);
}

// CHECK-LABEL: @object_size(
// CHECK: cir.objsize min nullunknown dynamic
long object_size(void *p) { return __builtin_dynamic_object_size(p, 2); }

// CHECK-LABEL: @orders(
// CHECK: cir.load {{.*}}atomic(acquire)
// CHECK: cir.atomic.fetch max relaxed syncscope(system) fetch_first
// CHECK: cir.atomic.xchg seq_cst
// CHECK: cir.atomic.cmpxchg weak success(acq_rel) failure(relaxed)
// CHECK: cir.atomic.fence syncscope(single_thread) release
void orders(int *p, int order) {
  int seen = __atomic_load_n(p, __ATOMIC_ACQUIRE);
  __atomic_fetch_max(p, 1, __ATOMIC_RELAXED);
  __atomic_exchange_n(p, 2, order);
  __atomic_compare_exchange_n(p, &seen, 3, 1, __ATOMIC_ACQ_REL,
                              __ATOMIC_RELAXED);
  __atomic_signal_fence(__ATOMIC_RELEASE);
}

struct Large {
  long words[3];
};

// CHECK-LABEL: @large_atomic(
// CHECK: cir.call @__atomic_load(
struct Large large_atomic(_Atomic struct Large *p) { return *p; }

typedef int Ints __attribute__((vector_size(16)));

// CHECK-LABEL: @x86(
// CHECK: cir.vec.shuffle({{.*}}) [#cir.int<3> : !s32i, #cir.int<2> : !s32i, #cir.int<1> : !s32i, #cir.int<0> : !s32i]
// CHECK: cir.call_llvm_intrinsic "x86.sse2.pslli.d"
Ints x86(Ints v) {
  return __builtin_ia32_pslldi128(__builtin_ia32_pshufd(v, 0x1B), 2);
}

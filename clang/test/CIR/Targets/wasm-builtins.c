// Every function of <wasm_simd128.h>, and each other builtin, gives stock's code.
// DEFINE: %{flags} = --target=wasm32 -O2 -msimd128 -mrelaxed-simd -mfp16 -matomics -mbulk-memory -S %s -o
// RUN: %stock-clang -w %{flags} %t.expected
// RUN: %{cir} %{flags} - | diff -u %t.expected -
// RUN: FileCheck %s < %t.expected
// CHECK: wasm_i16x8_q15mulr_sat:
// CHECK: i16x8.q15mulr_sat_s

#include <stdbool.h>
#include <stdint.h>
// The header's functions become definitions that have to be emitted.
#define static
#define __inline__
#include <wasm_simd128.h>

#define CALL(result, name, parameters, ...) \
  result name parameters { return __builtin_wasm_##name(__VA_ARGS__); }
#define TRUNCATE(name) \
  CALL(int, name##_i32_f32, (float x), x) CALL(int, name##_i32_f64, (double x), x) \
  CALL(int64_t, name##_i64_f32, (float x), x) CALL(int64_t, name##_i64_f64, (double x), x)

CALL(long, memory_size, (void), 0)
CALL(long, memory_grow, (long pages), 0, pages)
CALL(long, tls_size, (void))
CALL(long, tls_align, (void))
CALL(void *, tls_base, (void))
CALL(int, memory_atomic_wait32, (int *p, int value, int64_t time), p, value, time)
CALL(int, memory_atomic_wait64, (int64_t *p, int64_t value, int64_t time), p, value, time)
CALL(int, memory_atomic_notify, (int *p, int count), p, count)
CALL(float, min_f32, (float a, float b), a, b)
CALL(float, max_f32, (float a, float b), a, b)
CALL(double, min_f64, (double a, double b), a, b)
CALL(double, max_f64, (double a, double b), a, b)
TRUNCATE(trunc_s) TRUNCATE(trunc_u) TRUNCATE(trunc_saturate_s) TRUNCATE(trunc_saturate_u)
CALL(float, loadf16_f32, (__fp16 *p), p)
CALL(void, storef16_f32, (float x, __fp16 *p), x, p)
CALL(__f32x4, relaxed_dot_bf16x8_add_f32_f32x4, (__u16x8 a, __u16x8 b, __f32x4 c), a, b, c)

v128_t shuffle(v128_t a, v128_t b) { return wasm_i16x8_shuffle(a, b, 15, 0, 9, 2, 4, 4, 13, 7); }
float lanes(v128_t a, float x) { return wasm_f16x8_extract_lane(wasm_f16x8_replace_lane(a, 2, x), 5); }

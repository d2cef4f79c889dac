// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// Rounding, ranges and classification, on each kind of number.
#include "Inputs/harness.hlsli"

[numthreads(1, 1, 1)]
void main() {
  float4 f = opaque(float4(-2.5, -0.25, 1.5, 2.75));
  int2 i = opaque(int2(-7, 4));
  uint u = opaque(0xfffffff0u);
  double d = opaque(-1.5l);
  int64_t l = opaque(-5l);
  put(abs(f)); // expect: 2.5 0.25 1.5 2.75
  put(abs(i)); // expect: 7 4
  put(abs(u)); // expect: 0xfffffff0
  put(abs(d)); // expect: 1.5
  put(abs(l)); // expect: 5 0
  put(ceil(f)); // expect: -2.0 0.0 2.0 3.0
  put(floor(f)); // expect: -3.0 -1.0 1.0 2.0
  put(round(f)); // expect: -2.0 0.0 2.0 3.0
  put(trunc(f)); // expect: -2.0 0.0 1.0 2.0
  put(frac(f)); // expect: 0.5 0.75 0.5 0.75
  put(frac(f.w)); // expect: 0.75
  put(saturate(f)); // expect: 0.0 0.0 1.0 1.0
  put(saturate(f.w - 2)); // expect: 0.75
  put(saturate(d)); // expect: 0.0
  put(rcp(d)); // expect: -0.66667
  put(sign(f)); // expect: -1 -1 1 1
  put(sign(f.x - f.x)); // expect: 0
  put(sign(i)); // expect: -1 1
  put(sign(u)); // expect: 1
  put(sign(d)); // expect: -1
  put(min(i, 0)); // expect: -7 0
  put(min(u, 3)); // expect: 3
  put(min(f.x, 1)); // expect: -2.5
  put(min(l, 2)); // expect: -5 -1
  put(max(i, 0)); // expect: 0 4
  put(max(u, 3)); // expect: 0xfffffff0
  put(max(f.xw, 0)); // expect: 0.0 2.75
  put(max(d, -3)); // expect: -1.5
  put(min(f.w, asfloat(0x7f800000))); // expect: 2.75
  put(clamp(f, -1, 2)); // expect: -1.0 -0.25 1.5 2.0
  put(clamp(i, -2, 3)); // expect: -2 3
  put(clamp(u, 1, 9)); // expect: 9
  put(clamp(f.x, 0, 1)); // expect: 0.0
  put(mad(i, 3, 1)); // expect: -20 13
  put(mad(u, 2, 33)); // expect: 1
  put(mad(f.x, f.z, 1)); // expect: -2.75
  put(fma(d, d, 1)); // expect: 3.25
  put(fmod(f, 2)); // expect: -0.5 -0.25 1.5 0.75
  put(i % 3); // expect: -1 1
  put(ldexp(f.z, 3)); // expect: 12.0
  put(lerp(f.xy, 2, 0.25)); // expect: -1.375 0.3125
  put(lerp(f.z, f.w, 0.5)); // expect: 2.125
  put(step(1.5, f)); // expect: 0.0 0.0 1.0 1.0
  put(step(f.w, f.z)); // expect: 0.0
  put(smoothstep(1, 3, f)); // expect: 0.0 0.0 0.15625 0.95703
  put(sqrt(i.y)); // expect: 2.0
  float2 whole, exponent;
  put(modf(f.xw, whole)); // expect: -0.5 0.75
  put(whole); // expect: -2.0 2.0
  put(frexp(float2(f.x, f.x - f.x), exponent)); // expect: -0.625 0.0
  put(exponent); // expect: 2.0 0.0
  float3 odd = asfloat(opaque(uint3(0x7f800000, 0x7fc00000, 0)));
  put(isinf(odd)); // expect: 1 0 0
  put(isnan(odd)); // expect: 0 1 0
  put(isfinite(odd)); // expect: 0 0 1
  put(isinf(odd.x)); // expect: 1
  put(isnan(odd.y)); // expect: 1
  put(isfinite(odd.z)); // expect: 1
  put(all(i)); // expect: 1
  put(all(i - 4)); // expect: 0
  put(all(d)); // expect: 1
  put(any(f > 2)); // expect: 1
  put(any(f > 3)); // expect: 0
  put(and(i < 0, true)); // expect: 1 0
  put(or(i < 0, i > 9)); // expect: 1 0
  put(and(u > 0, d > 0)); // expect: 0
  put(select(f > 0, f, 9)); // expect: 9.0 9.0 1.5 2.75
  put(select(i.x < 0, 1, 2)); // expect: 1
  put(select(i.x > 0, i, 2)); // expect: 2 2
}

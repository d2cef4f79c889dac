// RUN: %check-shader %s -T cs_6_4 -enable-16bit-types
// The intrinsics on native 16-bit types.
#include "Inputs/harness.hlsli"

[numthreads(1, 1, 1)]
void main() {
  half2 h = opaque(half2(1.5, -2));
  int16_t s = opaque((int16_t)-256);
  uint16_t2 u = opaque(uint16_t2(0x00f0, 0x3c00));
  put(asuint16(h)); // expect: 0x3e00 0xc000
  put(asint16(h.y)); // expect: -16384
  put(asfloat16(u.y)); // expect: 1.0
  put(countbits(u)); // expect: 4 4
  put(countbits(s)); // expect: 8
  put(reversebits(u.x)); // expect: 0x0f00
  put(firstbithigh(u)); // expect: 7 13
  put(firstbithigh(s)); // expect: 7
  put(firstbitlow(u.y)); // expect: 10
  put(abs(s)); // expect: 256
  put(abs(h)); // expect: 1.5 2.0
  put(min(s, (int16_t)3)); // expect: -256
  put(clamp(h, -1, 1)); // expect: 1.0 -1.0
  put(sign(h.y)); // expect: -1
  put(sign(s)); // expect: -1
  put(dot(h, h)); // expect: 6.25
  put(mad(s, s, s)); // expect: -256
  put(isinf(h.x)); // expect: 0
  put(isnan(h.x)); // expect: 0
  put(frac(h.x)); // expect: 0.5
  put(saturate(h.x)); // expect: 1.0
  put(rcp(h.y)); // expect: -0.5
  put(lerp(h.x, h.y, (half)0.5)); // expect: -0.25
  put(step(h.x, h.y)); // expect: 0.0
  put(normalize(h.y)); // expect: -1.0
  put(WaveActiveSum(s)); // expect: -256
  put(WaveActiveMax(u.x)); // expect: 240
  put(WaveReadLaneFirst(h.x)); // expect: 1.5
  put(unpack_u8u16(opaque(0x80ff0201u))); // expect: 1 2 255 128
  put(unpack_s8s16(opaque(0x80ff0201u))); // expect: 1 2 -1 -128
}

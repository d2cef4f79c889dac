// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// RUN: %check-shader %s -Zpr
// Products and the other operations on matrices, in both memory orders.
#include "Inputs/harness.hlsli"

[numthreads(1, 1, 1)]
void main() {
  float2x3 a = opaque(float2x3(1, 2, 3, 4, 5, 6));
  float3x2 b = opaque(float3x2(1, 0, 2, 1, 0, 3));
  float3 v = opaque(float3(1, 10, 100));
  put(a); // expect: 1.0 2.0 3.0 4.0 5.0 6.0
  put(mul(a, v)); // expect: 321.0 654.0
  put(mul(v, b)); // expect: 21.0 310.0
  put(mul(a, b)); // expect: 5.0 11.0 14.0 23.0
  put(mul(b, a)); // expect: 1.0 2.0 3.0 6.0 9.0 12.0 12.0 15.0 18.0
  put(mul(2, a)); // expect: 2.0 4.0 6.0 8.0 10.0 12.0
  put(mul(b, 2)); // expect: 2.0 0.0 4.0 2.0 0.0 6.0
  put(mul(v, v)); // expect: 10101.0
  put(mul(2, v)); // expect: 2.0 20.0 200.0
  put(mul(v.y, 3)); // expect: 30.0
  put(mul(a, v.xy)); // expect: 21.0 54.0
  put(transpose(a)); // expect: 1.0 4.0 2.0 5.0 3.0 6.0
  put(transpose(opaque(int1x3(7, 8, 9)))); // expect: 7 8 9
  put(determinant(mul(a, b))); // expect: -39.0
  put(determinant(opaque(float3x3(2, 0, 1, 1, 3, 2, 1, 1, 4)))); // expect: 18.0
  put(determinant(opaque(float4x4(1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0)))); // expect: 30.0
  put(determinant(opaque(float4x4(3, 2, 7, 1, 4, 9, 5, 8, 6, 1, 2, 7, 5, 3, 8, 4)))); // expect: -113.0
  put(abs(0 - a)); // expect: 1.0 2.0 3.0 4.0 5.0 6.0
  put(max(a, transpose(b) * 3)); // expect: 3.0 6.0 3.0 4.0 5.0 9.0
  put(sign(b)); // expect: 1 0 1 1 0 1
  put(asuint(opaque(float1x2(1, 2)))); // expect: 0x3f800000 0x40000000
  put(or(isnan(b), bool3x2(1, 0, 1, 1, 0, 1))); // expect: 1 0 1 1 0 1
}

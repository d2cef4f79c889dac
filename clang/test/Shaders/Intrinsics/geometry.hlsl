// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// Vectors as directions and colours.
#include "Inputs/harness.hlsli"

[numthreads(1, 1, 1)]
void main() {
  float3 a = opaque(float3(1, 2, 2)), b = opaque(float3(0, 3, 4));
  float2 in2 = opaque(float2(0.6, -0.8)), up = opaque(float2(0, 1));
  put(dot(a, b)); // expect: 14.0
  put(dot(a.y, b.y)); // expect: 6.0
  put(dot(a, 1)); // expect: 5.0
  put(dot((int3)a, -(int3)b)); // expect: -14
  put(dot((uint2)a, (uint2)b)); // expect: 6
  put(dot((double3)a, (double3)b)); // expect: 14.0
  put(length(a)); // expect: 3.0
  put(length(-a.y)); // expect: 2.0
  put(distance(a, b)); // expect: 2.4495
  put(normalize(b)); // expect: 0.0 0.6 0.8
  put(normalize(-a.y)); // expect: -1.0
  put(cross(a, b)); // expect: 2.0 -4.0 3.0
  put(reflect(in2, up)); // expect: 0.6 0.8
  put(refract(in2, up, 0.5)); // expect: 0.3 -0.95394
  put(refract(in2, up, 2)); // expect: 0.0 0.0
  put(faceforward(up, in2, up)); // expect: 0.0 1.0
  put(faceforward(up, -in2, up)); // expect: 0.0 -1.0
  put(dst(a.xyzz, b.zyxz)); // expect: 1.0 6.0 2.0 4.0
  put(lit(0.5, a.y, 3)); // expect: 1.0 0.5 8.0 1.0
  put(lit(-a.x, 2, 3)); // expect: 1.0 0.0 0.0 1.0
  put(dot2add((half2)a, (half2)b, 0.5)); // expect: 6.5
  put(D3DCOLORtoUBYTE4(float4(in2.x, up, 1))); // expect: 255 0 153 255
}

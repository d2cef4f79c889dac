// Operators and overloads are typed as DXC types them.
// RUN: %check-shader %s -HV 2021
// RUN: %check-shader %s -HV 2018 -Wno-vector-conversion
#include "../Intrinsics/Inputs/harness.hlsli"

int kind(bool2 x) { return 1; }
int kind(int2 x) { return 2; }
int kind(float2 x) { return 3; }
int width(float a, float b) { return 1; }
int width(float3 a, float3 b) { return 3; }
int scalar(int x) { return 1; }
int scalar(uint x) { return 2; }
int scalar(float x) { return 3; }
int scalar(double x) { return 4; }
int lerp(int a, int b, int c) { return 9; }
int twice(int x, int times = 2) { return x * times; }
enum Colour { Red, Green = 5, Blue };

[numthreads(1, 1, 1)]
void main() {
  put(kind(int2(In[1], In[2]) > 1)); // expect: 1
  put(kind(bool2(true, true) + bool2(true, false))); // expect: 2
  put(kind(int2(1, 2) * 0.5)); // expect: 3
  put(width(float3(1, 2, 3), 1.0)); // expect: 3
  put(scalar(In[1] + 1u)); // expect: 2
  put(scalar(true + true)); // expect: 1
  put(scalar(In[1] * 1.5)); // expect: 3
  put(scalar(1.5L)); // expect: 4
  put(lerp(In[1], In[2], In[3])); // expect: 9
  put(twice(In[4]) + twice(In[1], 3)); // expect: 11
  put((int)Blue); // expect: 6

  // A literal takes the type of what it meets.
  put((uint)In[2] * 2654435761 >> 28); // expect: 3
  put(In[1] * 0x7fffffff + 1 < 0); // expect: 1

  // A compound assignment computes in the wider type.
  uint2 halved = In[8];
  halved *= 0.5;
  put(halved); // expect: 4 4
  int3 counted = int3(1, 2, 3);
  put(counted++ + ++counted); // expect: 4 6 8
  int target = In[1];
  ++target += 10;
  put(target); // expect: 12

  put(In[1] << 33); // expect: 2
  put(-In[7] % 3); // expect: -1
  put(fmod(-7.5, opaque(2.0f)) == -7.5 % opaque(2.0f)); // expect: 1
  put(!float2(0, opaque(2.0f))); // expect: 1 0
  put(sizeof(float3)); // expect: 12
  min16float3 coarse = 1.5;
  unorm float scaled = 0.25;
  put((float)(coarse.y + scaled)); // expect: 1.75
}

// RUN: %check-shader %s -Wno-vector-conversion
#include "../Intrinsics/Inputs/harness.hlsli"

// Word i of a buffer holds i.
struct Stored {
  row_major uint2x2 byRow;
  column_major uint2x2 byColumn;
  uint2x2 usual;
};
[[vk::binding(2)]] StructuredBuffer<Stored> Matrices;
#pragma pack_matrix(row_major)
typedef column_major float2x2 Columns;
[[vk::binding(3)]] cbuffer Constants { float2x2 Pragma; Columns Named; };

void set(out int2 v) { v = int2(8, 9); }

[numthreads(1, 1, 1)]
void main() {
  int2x3 m = opaque(int2x3(1, 2, 3, 4, 5, 6));
  put(m._m10_m02); // expect: 4 3
  put(m._12_21); // expect: 2 4
  put(-m % 4); // expect: -1 -2 -3 0 -1 -2
  put(m > 3); // expect: 0 0 0 1 1 1
  put((int2x2)m); // expect: 1 2 4 5
  put((int4)(int2x2)m); // expect: 1 2 4 5
  put(max(m, 3)[0]); // expect: 3 3 3
  put((m * 0.5)[1]); // expect: 2.0 2.5 3.0
  m._m00_m11 = int2(10, 20);
  set(m[1].zx);
  m[In[0]][In[2]] += 30;
  put(m); // expect: 10 2 33 9 20 8
  put(mul(int1x2(1, 2), int2x1(3, 4))); // expect: 11
  put(mul(float2x3(1, 2, 3, 4, 5, 6), opaque(float3(1, 0, 2)))); // expect: 7.0 16.0

  put(Matrices[0].byRow); // expect: 0 1 2 3
  put(Matrices[0].byColumn); // expect: 4 6 5 7
  put(Matrices[0].usual); // expect: 8 10 9 11
  put(asuint(Pragma)); // expect: 0 1 4 5
  put(asuint(Named)); // expect: 8 12 9 13

  float3x2 tall = In[1] * float3x2(1, 2, 3, 4, 5, 6);
  float3x3 square = In[1] * float3x3(1, 0, 0, 0, 2, 0, 0, 1, 1);
  put(mul(transpose(tall), transpose(square))); // expect: 1.0 6.0 8.0 2.0 8.0 10.0
}

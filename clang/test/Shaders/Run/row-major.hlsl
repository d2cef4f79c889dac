// RUN: %check-shader %s -Zpr
// RUN: %check-shader --through-ir %s -Zpr
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
[[vk::binding(2)]] cbuffer Matrices { int2x3 Wide; int2x2 Square[2]; };
[[vk::binding(3)]] RWStructuredBuffer<int2x2> Stored;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Wide[1][2]; // expect: 6
  Out[1] = Square[In[1]][0][1]; // expect: 17
  Out[2] = ((int2x2)Wide)[1][0]; // expect: 4
  int2x3 local = {1, 2, 3, 4, 5, 6};
  Out[3] = local[0][In[1]]; // expect: 2
  Out[4] = Stored[1][1][0]; // expect: 6
  Stored[2] = Square[0] * Square[0];
  Out[5] = Stored[2][1][0]; // expect: 144
}

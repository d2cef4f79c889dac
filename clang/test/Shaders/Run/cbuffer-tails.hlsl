// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// HLSL packs a constant into the last row of an array, a struct or a matrix.
// Vulkan does not, so this buffer is declared as rows of words.
struct Pair { int a; int b[2]; int c; };
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
[[vk::binding(2)]] cbuffer Tails {
  int Array[2];
  int2 AfterArray;
  Pair Pairs[2];
  int AfterStruct;
  int2x2 Matrix;
  uint64_t AfterMatrix;
};
[[vk::binding(3)]] cbuffer Placed {
  int High : packoffset(c2.y);
  int2 Low : packoffset(c0.z);
};
int Loose;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Array[In[1]]; // expect: 4
  Out[1] = AfterArray.y; // expect: 6
  Out[2] = Pairs[In[1]].b[In[1]]; // expect: 28
  Pair p = (Pair)Pairs[1];
  Out[3] = p.c; // expect: 29
  Out[4] = AfterStruct; // expect: 30
  Out[5] = Matrix[1][1]; // expect: 37
  Out[6] = AfterMatrix >> 32; // expect: 39
  Out[7] = High; // expect: 9
  Out[8] = Low.y; // expect: 3
  Out[9] = Loose + 50; // expect: 50
}

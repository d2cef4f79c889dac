// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// Word i of the k-th buffer of an array holds 1000 k + i.
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
[[vk::binding(2)]] StructuredBuffer<int> Tables[3];

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Tables[NonUniformResourceIndex(In[2])][5]; // expect: 2005
}

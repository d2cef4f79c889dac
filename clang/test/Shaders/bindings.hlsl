// Implicit bindings follow the declarations, whatever is used or optimised away.
// RUN: %dxc -T cs_6_0 -Od %s | FileCheck %s --implicit-check-not=counter
// RUN: %dxc -T cs_6_0 -O3 %s | FileCheck %s --implicit-check-not=counter

RWStructuredBuffer<int> First, Unused;
RWStructuredBuffer<int> Fixed : register(u2);
RWBuffer<float> Many[4];

// CHECK-DAG: OpCapability ShaderNonUniform
// CHECK-DAG: OpCapability StorageTexelBufferArrayNonUniformIndexing
// CHECK-DAG: OpDecorate %First Binding 0
// CHECK-DAG: OpDecorate %Many Binding 3
// CHECK-DAG: OpDecorate %[[IMAGE:[0-9]+]] NonUniform
[numthreads(8, 1, 1)]
void main(uint i : SV_GroupIndex) { First[i] = Many[NonUniformResourceIndex(i)][0]; }

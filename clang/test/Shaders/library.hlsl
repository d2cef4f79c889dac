// RUN: %dxc -T lib_6_3 %s | FileCheck %s
// RUN: %dxc -T lib_6_3 -Od %s -Fo %t.spv && spirv-val %t.spv

struct Pair { int values[2]; };
StructuredBuffer<int> In : register(t0);

// CHECK: OpCapability Linkage
// CHECK: OpEntryPoint GLCompute %entry "entry"
// CHECK: LinkageAttributes "_Z4pick4PairjRi" Export
export int pick(Pair pair, uint i, inout int count) { return pair.values[i] + In[count++]; }

[shader("compute")] [numthreads(1, 1, 1)] void entry() {}

// Descriptors of four kinds from one heap, and a sampler from the other.
// REQUIRES: newer-lavapipe
// DEFINE: %{level} = -Od
// DEFINE: %{dxc} = dxc -spirv %{level} -fspv-target-env=vulkan1.2 %s
// DEFINE: %{test} = %{dxc} -T cs_6_6 -E main -Fo %t.main && \
// DEFINE:   %newer-run %t.main -push=1 -words=4 | FileCheck %s --match-full-lines
// RUN: %{test}
// REDEFINE: %{level} = -O3
// RUN: %{test}

struct Constants { uint one; };
struct Block { uint4 words; };
[[vk::push_constant]] Constants constants;
[[vk::binding(0)]] RWStructuredBuffer<int> Out;

// Descriptor n starts with 1000 n. The sample is halfway from 9000 to 9004.
// CHECK: binding 0: 2003 5002 9002 13036
// CHECK: binding 1[1]: 1000 77 1002 1003
[numthreads(1, 1, 1)] void main() {
  RWStructuredBuffer<uint> written = ResourceDescriptorHeap[constants.one];
  ByteAddressBuffer bytes = ResourceDescriptorHeap[2];
  ConstantBuffer<Block> block = ResourceDescriptorHeap[4 + constants.one];
  Texture2D<float4> image = ResourceDescriptorHeap[8 + constants.one];
  RWTexture2D<int4> texels = ResourceDescriptorHeap[12 + constants.one];
  SamplerState filter = SamplerDescriptorHeap[constants.one];
  written[1] = 77;
  Out[0] = bytes.Load(12);
  Out[1] = block.words.z;
  Out[2] = round(image.SampleLevel(filter, float2(0.25, 0.125), 0).x);
  Out[3] = texels[uint2(1, 2)].x;
}

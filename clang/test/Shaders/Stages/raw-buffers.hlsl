// Loads and stores through an address.
// DEFINE: %{level} = -Od
// DEFINE: %{dxc} = dxc -spirv %{level} %s
// DEFINE: %{test} = %{dxc} -T cs_6_0 -E main -Fo %t.main && \
// DEFINE:   %run %t.main -push=address,3 -input=memory=0,2.5 -words=8 | FileCheck %s --match-full-lines
// RUN: %{test}
// REDEFINE: %{level} = -O3
// RUN: %{test}

struct Constants {
  uint64_t base;
  uint index;
};
struct Pair { uint first, second; };
[[vk::push_constant]] Constants constants;
RWStructuredBuffer<int> Out;

// CHECK:      binding 0: 3 5 9 10 11 1213 0 0
// CHECK-NEXT: memory: -7 1075838976 2 3 4 5 30 40
[numthreads(1, 1, 1)] void main() {
  Out[0] = vk::RawBufferLoad<uint>(constants.base + 4 * constants.index);
  Out[1] = 2 * vk::RawBufferLoad<float>(constants.base + 4);
  uint3 lanes = vk::RawBufferLoad<uint3>(constants.base + 36);
  Out[2] = lanes.x, Out[3] = lanes.y, Out[4] = lanes.z;
  Pair pair = vk::RawBufferLoad<Pair>(constants.base + 48, 8);
  Out[5] = 100 * pair.first + pair.second;
  vk::RawBufferStore<int>(constants.base, -7);
  vk::RawBufferStore<uint2>(constants.base + 24, uint2(30, 40), 8);
}

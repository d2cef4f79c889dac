// Number i of an image holds i. An image is 4 texels long, with 4 channels.
// RUN: %check-shader %s -T cs_6_6
// run-shader: -sampler=3=nearest
#include "../Intrinsics/Inputs/harness.hlsli"

[[vk::binding(2)]] Texture2D Flat;
[[vk::binding(3)]] SamplerState Nearest;
[[vk::binding(4)]] SamplerState Linear;
[[vk::binding(5)]] Texture1D<uint> Line;
[[vk::binding(6)]] Texture3D<int2> Volume;
[[vk::binding(7)]] Texture2DArray Layers;
[[vk::binding(8)]] TextureCube Cube;
[[vk::binding(9)]] Texture2DMS<float> Samples;
[[vk::binding(10)]] Texture2D<float> Depth;
[[vk::binding(11)]] SamplerComparisonState Less;
[[vk::binding(12)]] Buffer<uint3> Typed;
[[vk::binding(13)]] RWTexture2D<float2> Written;
[[vk::binding(14)]] RWTexture1DArray<int> Counts;

struct Material { Texture2D map; SamplerState filter; };
float shade(Material m, float2 at) { return m.map.SampleLevel(m.filter, at, 0).r; }

[numthreads(1, 1, 1)]
void main() {
  const float2 at = float2(1.5, 2.5) / 4;
  put(Flat[uint2(1, 2)]); // expect: 36.0 37.0 38.0 39.0
  put(Flat.Load(int3(1, 2, 0), int2(1, -1)).x); // expect: 24.0
  put(Flat.mips[1][uint2(1, 0)].x); // expect: 68.0
  put(Flat.SampleLevel(Nearest, at, 0, int2(1, 0)).y); // expect: 41.0
  put(Flat.SampleLevel(Linear, float2(0.5, 0.125), 0).x); // expect: 6.0
  put(Flat.SampleGrad(Nearest, at, float2(1, 0), float2(0, 1)).x); // expect: 80.0
  put(Flat.GatherGreen(Nearest, 0.5)); // expect: 37.0 41.0 25.0 21.0
  Material material = {Flat, Nearest};
  put(shade(material, at)); // expect: 36.0

  put(Line[3]); // expect: 12
  put(Volume[uint3(1, 0, 2)]); // expect: 132 133
  put(Layers.SampleLevel(Nearest, float3(at, 1), 0).x); // expect: 100.0
  put(Cube.SampleLevel(Nearest, float3(-1, 0.9, -0.9), 0).x); // expect: 64.0
  put(Samples.Load(int2(1, 0), 2)); // expect: 132.0
  put(Depth.SampleCmpLevelZero(Less, at, 8.5 / 255)); // expect: 1.0
  put(Depth.SampleCmpLevelZero(Less, at, 9.5 / 255)); // expect: 0.0
  put(Typed[2]); // expect: 8 9 10

  uint width, height, layers, levels;
  Layers.GetDimensions(1, width, height, layers, levels);
  put(uint4(width, height, layers, levels)); // expect: 2 2 2 3
  float2 size;
  Flat.GetDimensions(size.x, size.y);
  put(size); // expect: 4.0 4.0

  Written[uint2(1, 1)].y += 0.5;
  put(Written[uint2(1, 1)]); // expect: 10.0 11.5
  int before;
  InterlockedMin(Counts[uint2(1, 1)], -3, before);
  put(int2(before, Counts[uint2(1, 1)])); // expect: 5 -3
}

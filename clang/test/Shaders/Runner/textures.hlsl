// Channel c of texel i holds 4 i + c. An image is 4 texels long in each
// dimension, and an array has 2 layers.
// RUN: %check-shader %s
[[vk::binding(0)]] RWStructuredBuffer<float> Out;
[[vk::binding(1)]] SamplerState Linear;
[[vk::binding(2)]] Texture1D Line;
[[vk::binding(3)]] Texture1DArray Lines;
[[vk::binding(4)]] Texture2D Square;
[[vk::binding(5)]] Texture2DArray Squares;
[[vk::binding(6)]] Texture3D Volume;
[[vk::binding(7)]] TextureCube Cube;
[[vk::binding(8)]] TextureCubeArray Cubes;
[[vk::binding(9)]] Texture2DMS<float4> Samples;
[[vk::binding(10)]] Texture2DMSArray<int4> LayersOfSamples;
[[vk::binding(11)]] Texture2D<uint4> Integers;
[[vk::binding(12)]] Texture2D Several[3];
[[vk::binding(3, 1)]] Texture2D Combined;
[[vk::binding(3, 1)]] SamplerState CombinedSampler;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Line.Load(int2(3, 0)).y; // expect: 13.0
  Out[1] = Lines.Load(int3(1, 1, 0)).x; // expect: 20.0
  Out[2] = Square.Load(int3(1, 2, 0)).w; // expect: 39.0
  // Level 1 starts at texel 16, and level 2 at texel 20.
  Out[3] = Square.Load(int3(1, 1, 1)).x; // expect: 76.0
  Out[4] = Square.SampleLevel(Linear, float2(0.5, 0.5), 0).x; // expect: 30.0
  Out[5] = Square.SampleLevel(Linear, float2(0.5, 0.5), 1.5).x; // expect: 75.0
  Out[6] = Squares.Load(int4(0, 0, 1, 1)).x; // expect: 144.0
  Out[7] = Volume.Load(int4(1, 2, 3, 0)).x; // expect: 228.0
  // The middle of face 3 lies between texels 53 and 58.
  Out[8] = Cube.SampleLevel(Linear, float3(0, -1, 0), 0).x; // expect: 222.0
  Out[9] = Cubes.SampleLevel(Linear, float4(1, 0, 0, 1), 0).x; // expect: 414.0
  Out[10] = Samples.Load(int2(1, 0), 3).z; // expect: 198.0
  Out[11] = LayersOfSamples.Load(int3(0, 1, 1), 2).x; // expect: 336.0
  Out[12] = Integers.Load(int3(2, 0, 0)).y; // expect: 9.0
  Out[13] = Several[2].Load(int3(1, 0, 0)).x; // expect: 2004.0
  Out[14] = Combined.SampleLevel(CombinedSampler, float2(0.25, 0), 0).x; // expect: 2.0
}

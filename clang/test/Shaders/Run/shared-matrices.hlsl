// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// Threads write to different elements of one matrix.
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
groupshared int4x4 Shared[2];

// expect: 11 22 33 44
[numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {
  Shared[0][i][1] = i + 1;
  Shared[1][i].z = 10 * (i + 1);
  GroupMemoryBarrierWithGroupSync();
  Out[i] = Shared[0][i][1] + Shared[1][i][2];
}

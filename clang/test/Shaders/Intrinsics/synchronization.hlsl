// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// Barriers and atomics, with more threads than a wave has.
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWBuffer<int> Typed;
groupshared int Values[64];
groupshared uint Largest;

[numthreads(64, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Values[id] = id;
  Largest = 0;
  GroupMemoryBarrierWithGroupSync();
  int mirrored = Values[63 - id];
  GroupMemoryBarrier();
  InterlockedAdd(Out[0], mirrored); // expect: 2016
  InterlockedMin(Out[1], 5 - mirrored); // expect: -58
  InterlockedMax(Out[2], 5 - mirrored); // expect: 5
  InterlockedOr(Out[3], 1 << id % 4); // expect: 15
  InterlockedXor(Out[4], id + 1); // expect: 64
  InterlockedMax(Largest, 5 - id);
  InterlockedAdd(Typed[7], 1);
  DeviceMemoryBarrier();
  DeviceMemoryBarrierWithGroupSync();
  if (id == 63)
    Out[5] = Out[0] + Typed[7]; // expect: 2087
  AllMemoryBarrier();
  AllMemoryBarrierWithGroupSync();
  if (id != 0)
    return;

  Out[6] = Out[5] + Largest; // expect: 2086
  int old;
  InterlockedAnd(Values[29], 7, old);
  Out[7] = 100 * old + Values[29]; // expect: 2905
  InterlockedExchange(Values[3], 8, old);
  Out[8] = 100 * old + Values[3]; // expect: 308
  InterlockedCompareExchange(Values[4], 4, 9, old);
  Out[9] = 100 * old + Values[4]; // expect: 409
  InterlockedCompareStore(Out[10], 0, 6); // expect: 6
  InterlockedCompareStore(Out[11], 1, 6); // expect: 0
}

// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// Four threads of one wave, each of which writes one word of a row.
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
static uint Next;
void put(int x) { Out[Next] = x; Next += 4; }

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  Next = lane;
  int x = 2 * lane + 1;
  put(WaveGetLaneIndex()); // expect: 0 1 2 3
  put(WaveGetLaneCount() >= 4); // expect: 1 1 1 1
  put(WaveIsFirstLane()); // expect: 1 0 0 0
  put(WaveActiveAllTrue(x > 0) + 2 * WaveActiveAllTrue(x > 1)); // expect: 1 1 1 1
  put(WaveActiveAnyTrue(x > 6) + 2 * WaveActiveAnyTrue(x > 7)); // expect: 1 1 1 1
  put(WaveActiveBallot(x > 2).x); // expect: 14 14 14 14
  put(WaveActiveCountBits(x > 2)); // expect: 3 3 3 3
  put(WavePrefixCountBits(x != 3)); // expect: 0 1 1 2
  put(WaveActiveSum(x)); // expect: 16 16 16 16
  put(WaveActiveSum(float2(x, 0.5)).y); // expect: 2 2 2 2
  put(WaveActiveMin(x - 4)); // expect: -3 -3 -3 -3
  put(WaveActiveMin((uint)(x - 4))); // expect: 1 1 1 1
  put(WaveActiveMax(x - 4)); // expect: 3 3 3 3
  put(WaveActiveMax((uint)(x - 4))); // expect: -1 -1 -1 -1
  put(WaveActiveMax(x * -1.0)); // expect: -1 -1 -1 -1
  put(WaveActiveProduct(x)); // expect: 105 105 105 105
  put(WavePrefixSum(x)); // expect: 0 1 4 9
  put(WavePrefixProduct((float)x)); // expect: 1 1 3 15
  put(WaveActiveBitAnd(x)); // expect: 1 1 1 1
  put(WaveActiveBitOr(x)); // expect: 7 7 7 7
  put(WaveActiveBitXor(x * x)); // expect: 32 32 32 32
  put(WaveActiveAllEqual(x) + 2 * WaveActiveAllEqual(x & 1)); // expect: 2 2 2 2
  put(WaveReadLaneAt(x, 2)); // expect: 5 5 5 5
  put(QuadReadAcrossX(x)); // expect: 3 1 7 5
  put(QuadReadAcrossY(x)); // expect: 5 7 1 3
  put(QuadReadAcrossDiagonal(x)); // expect: 7 5 3 1
  put(QuadReadLaneAt(x, 1)); // expect: 3 3 3 3

  // Only the threads that take a branch take part.
  int inner = 0;
  if (lane > 0)
    inner = WaveReadLaneFirst(x) + 100 * WavePrefixSum(x);
  put(inner); // expect: 0 3 303 803

  // Threads that break in different iterations do not meet before the break.
  for (uint i = 0;; ++i) {
    if (i == lane / 3) {
      put(WaveActiveCountBits(true)); // expect: 3 3 3 1
      break;
    }
  }
  put(WaveActiveCountBits(true)); // expect: 4 4 4 4
}

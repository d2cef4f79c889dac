// Specialization constants are not folded to their defaults.
// DEFINE: %{level} = -Od
// DEFINE: %{dxc} = dxc -spirv %{level} %s
// DEFINE: %{test} = %{dxc} -T cs_6_0 -E main -Fo %t.main && \
// DEFINE:   %run %t.main -words=4 | FileCheck %s --match-full-lines --check-prefix=DEFAULT && \
// DEFINE:   %run %t.main -words=4 -constant=0=-4 -constant=1=false -constant=7=2 | FileCheck %s --match-full-lines --check-prefix=SET
// RUN: %{test}
// REDEFINE: %{level} = -O3
// RUN: %{test}

[[vk::constant_id(0)]] const int Offset = 3;
[[vk::constant_id(1)]] const bool Doubles = true;
[[vk::constant_id(7)]] const float Scale = 0.5;
[[vk::constant_id(8)]] const uint Count = 4;
RWStructuredBuffer<int> Out;

// DEFAULT: binding 0: 3 6 5 18
// SET:     binding 0: -4 -4 20 -10
[numthreads(1, 1, 1)] void main() {
  Out[0] = Offset;
  Out[1] = Doubles ? 2 * Offset : Offset;
  Out[2] = 10 * Scale;
  for (int i = 0; i < int(Count); ++i)
    Out[3] += Offset + i;
}

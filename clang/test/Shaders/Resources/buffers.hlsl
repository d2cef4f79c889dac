// Word i of a buffer holds i, and 1000 more for each step into an array of them.
// RUN: %check-shader %s
#include "../Intrinsics/Inputs/harness.hlsli"

struct Straddling { uint a; uint2 b; uint c; uint d; };
struct Packet { uint tag; int2x2 grid; bool flag; };
struct Settings { uint first; uint3 rest; uint twice() { return 2 * rest.z; } };
struct Pushed { [[vk::offset(16)]] uint late; };

[[vk::binding(2)]] StructuredBuffer<Straddling> Elements;
[[vk::binding(3)]] ByteAddressBuffer Raw;
[[vk::binding(4)]] globallycoherent RWByteAddressBuffer Written;
[[vk::binding(5)]] ConstantBuffer<Settings> One;
[[vk::binding(6)]] ConstantBuffer<Settings> Several[3];
[[vk::binding(7)]] tbuffer Texels { uint Pair[2]; uint After; };
[[vk::binding(8)]] StructuredBuffer<uint> Unbounded[];
[[vk::binding(9), vk::counter_binding(10)]] RWStructuredBuffer<uint> Counted;
[[vk::binding(11)]] StructuredBuffer<uint> Grid[2][2];
[[vk::push_constant]] Pushed Push;
[[vk::constant_id(3)]] const int Special = -4;

struct Bundle { StructuredBuffer<uint> data; uint bias; };
uint fetch(Bundle bundle, uint i) { return bundle.data[i] + bundle.bias; }
uint pick(StructuredBuffer<uint> all[], uint i) { return all[i][1]; }
uint fromRow(StructuredBuffer<uint> row[2]) { return row[1][0]; }

[numthreads(1, 1, 1)]
void main() {
  uint count, stride;
  Elements.GetDimensions(count, stride);
  put(uint2(Elements[1].a, stride)); // expect: 6 24

  put(Raw.Load3(8)); // expect: 2 3 4
  put(Raw.Load<uint64_t>(16)); // expect: 4 5
  Packet packet = Raw.Load<Packet>(4);
  put(packet.grid); // expect: 2 4 3 5
  Written.Store(32, packet);
  put(Written.Load2(48)); // expect: 5 1
  uint before;
  Written.InterlockedAdd(12, 10, before);
  Written.InterlockedCompareStore(12, 13, 99);
  put(uint2(before, Written.Load(12))); // expect: 3 99

  Settings copy = One;
  put(copy.rest + One.twice()); // expect: 7 8 9
  put(Several[2].rest.x); // expect: 2001
  put(uint2(Pair[1], After)); // expect: 1 2
  put(Push.late); // expect: 4
  put(Special * 2); // expect: -8

  put(pick(Unbounded, 2)); // expect: 2001
  put(fromRow(Grid[1])); // expect: 3000
  Bundle bundle = {Grid[0][1], 5};
  put(fetch(bundle, 2)); // expect: 1007
  Counted.IncrementCounter();
  put(Counted.IncrementCounter()); // expect: 1
}

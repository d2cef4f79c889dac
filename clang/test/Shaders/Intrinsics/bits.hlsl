// RUN: %check-shader %s
// RUN: %check-shader --through-ir %s
// Bit counts, casts and packing.
#include "Inputs/harness.hlsli"

[numthreads(1, 1, 1)]
void main() {
  uint2 u = opaque(uint2(0x00f0f000, 0));
  int2 i = opaque(int2(-256, -1));
  uint64_t2 l = opaque(uint64_t2(0x0000030000000000ul, 0x50));
  float3 f = opaque(float3(1, -2.5, 65536));
  put(countbits(u)); // expect: 8 0
  put(countbits(i.x)); // expect: 24
  put(countbits(l)); // expect: 2 2
  put(reversebits(u.x)); // expect: 0x000f0f00
  put(reversebits(l.x)); // expect: 0x00c00000 0
  put(firstbithigh(u)); // expect: 23 -1
  put(firstbithigh(i)); // expect: 7 -1
  put(firstbithigh(l)); // expect: 41 6
  put(firstbithigh(-(int64_t)l.x)); // expect: 41
  put(firstbitlow(u)); // expect: 12 -1
  put(firstbitlow(l)); // expect: 40 4
  put(firstbitlow(l.x - l.x)); // expect: -1
  put(asuint(f)); // expect: 0x3f800000 0xc0200000 0x47800000
  put(asint(f.y)); // expect: 0xc0200000
  put(asfloat(0x40400000 + u.y)); // expect: 3.0
  put(asdouble(u.y, 0x40040000u)); // expect: 2.5
  put(asdouble((uint3)u.y, uint3(0x3ff00000, 0x40000000, 0xc0080000))); // expect: 1.0 2.0 -3.0
  uint3 low, high;
  asuint((double3)f + 0x1p-30l, low, high);
  put(low.x); // expect: 0x00400000
  put(high.x); // expect: 0x3ff00000
  put(high.z); // expect: 0x40f00000
  asuint((double)f.y, low.x, high.x);
  put(high.x); // expect: 0xc0040000
  put(f32tof16(f)); // expect: 0x3c00 0xc100 0x7c00
  put(f32tof16(f.x * float4(0x1p-24, 1 + 0x1p-11, 1 + 0x3p-11, 0))); // expect: 1 0x3c00 0x3c02 0
  put(f32tof16(asfloat(0x7fc00000 + u.y))); // expect: 0x7e00
  put(f16tof32(uint2(0x3c00, 0xffffc100) + u.y)); // expect: 1.0 -2.5
  put(f16tof32(0x3800 + u.y)); // expect: 0.5
  put(AddUint64((uint2)i.yx, uint2(2, 1))); // expect: 1 -254
  put(AddUint64((uint4)i.yxxx, uint4(1, 0, 1, 0))); // expect: 0 -255 -255 -256
  uint bytes = opaque(0x80ff0201u);
  put(dot4add_i8packed(bytes, 0x01020304, 1000)); // expect: 880
  put(dot4add_u8packed(bytes, 0x01020304, 1000)); // expect: 1648
  put(unpack_u8u32(bytes)); // expect: 1 2 255 128
  put(unpack_s8s32(bytes)); // expect: 1 2 -1 -128
  int4 wide = opaque(int4(1, -2, 300, -300));
  put(pack_u8((uint4)wide)); // expect: 0xd42cfe01
  put(pack_s8(wide)); // expect: 0xd42cfe01
  put(pack_clamp_u8(wide)); // expect: 0x00ff0001
  put(pack_clamp_s8(wide)); // expect: 0x807ffe01
  put(msad4(opaque(0x00030201u), uint2(0x04030201, 0x08070605), uint4(10, 20, 30, 40))); // expect: 10 23 36 49
  put(CheckAccessFullyMapped(u.x)); // expect: 1
  put(CheckAccessFullyMapped(u.y)); // expect: 0
}

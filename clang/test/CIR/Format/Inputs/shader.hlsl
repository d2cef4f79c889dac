cbuffer Constants : register(b1) { uint2x2 Factors; };
Texture2D<uint4> Texels : register(t2);
RWStructuredBuffer<uint2> Out : register(u0);

[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Out[id] = mul(Factors, Texels[uint2(id, 0)].xy);
}

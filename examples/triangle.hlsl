// Draws a textured triangle that bulges towards a light.
[[vk::binding(0)]] Texture2D Albedo;
[[vk::binding(1)]] SamplerState Filter;

struct Varyings {
  float4 position : SV_Position;
  float3 normal : NORMAL;
  float2 uv : TEXCOORD;
};

Varyings vertex(uint id : SV_VertexID) {
  const float2 corners[3] = {float2(0, -0.9), float2(0.9, 0.9), float2(-0.9, 0.9)};
  Varyings v;
  v.position = float4(corners[id], 0, 1);
  v.normal = float3(corners[id], 0.7);
  v.uv = corners[id] * 0.5 + 0.5;
  return v;
}

float4 pixel(Varyings v) : SV_Target {
  float light = saturate(dot(normalize(v.normal), normalize(float3(-1, 1, 4))));
  float3 albedo = Albedo.Sample(Filter, v.uv).rgb;
  return float4(albedo * (0.2 + 0.8 * light) + 0.3 * pow(light, 40), 1);
}

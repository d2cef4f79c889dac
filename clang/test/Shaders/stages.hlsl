// RUN: %dxc -T vs_6_0 -E vertex -Od %s | FileCheck %s --check-prefix=VERTEX --implicit-check-not=OpCapability
// RUN: %dxc -T ps_6_0 -E pixel -O2 %s | FileCheck %s --check-prefix=PIXEL --implicit-check-not=OpCapability --implicit-check-not=OpExtension
// RUN: %dxc -T vs_6_0 -E vertex %s -Fo %t.spv && spirv-val --target-env vulkan1.3 %t.spv
// RUN: %dxc -T ps_6_0 -E pixel -Od %s -Fo %t.spv && spirv-val --target-env vulkan1.3 %t.spv
// RUN: %dxc -T ps_6_0 -E pixel -fspv-target-env=vulkan1.2 %s -Fo %t.spv && spirv-val --target-env vulkan1.2 %t.spv
// RUN: not %dxc -T ps_6_0 -E pixel -fspv-target-env=vulkan1.2 -fspv-extension=KHR %s 2>&1 | FileCheck %s --check-prefix=EXTENSION
// EXTENSION: needs the extension SPV_EXT_demote_to_helper_invocation, which is not enabled

cbuffer Camera { float4x4 Projection; };

struct Varyings {
  float4 position : SV_Position;
  [[vk::location(4)]] float2 uv : UV;
  [[vk::location(2)]] uint material : MATERIAL;
};

// VERTEX: OpCapability Shader
// VERTEX: OpEntryPoint Vertex %vertex "vertex"
// VERTEX-DAG: OpDecorate %MODEL0 Location 0
// VERTEX-DAG: OpDecorate %POSITION0 Location 4
// VERTEX-DAG: OpDecorate %SV_Position BuiltIn Position
// VERTEX-DAG: OpDecorate %UV0 Location 4
// VERTEX-DAG: OpDecorate %MATERIAL0 Location 2
Varyings vertex(float4x4 model : MODEL, float4 position : POSITION) {
  Varyings result = {mul(Projection, mul(model, position)), position.xy, 1};
  return result;
}

struct Targets {
  float4 normal : SV_Target2;
  float4 colour : SV_Target0;
};
[[vk::ext_builtin_input(17)]] static const bool IsFrontFace;

// PIXEL: OpCapability Shader
// PIXEL: OpCapability DerivativeControl
// PIXEL: OpCapability DemoteToHelperInvocation
// PIXEL: OpExecutionMode %pixel OriginUpperLeft
// PIXEL-DAG: OpDecorate %MATERIAL0 Flat
// PIXEL-DAG: BuiltIn FrontFacing
// PIXEL-DAG: OpDecorate %SV_Target2 Location 2
// PIXEL-DAG: OpDecorate %SV_Target0 Location 0
// PIXEL-DAG: OpDemoteToHelperInvocation
// PIXEL-DAG: OpFwidth %v2float
// PIXEL-DAG: OpDPdxFine
// PIXEL-DAG: OpDPdyFine
// PIXEL-DAG: OpDPdxCoarse
// PIXEL-DAG: OpDPdyCoarse
Targets pixel(Varyings input) {
  float2 uv = input.uv;
  clip(uv.x);
  if (!IsFrontFace)
    discard;
  Targets result = {ddx_fine(uv), ddy_fine(uv), fwidth(uv) * input.material,
                    ddx_coarse(uv.x), ddy_coarse(uv.y)};
  return result;
}

// RUN: dxc -spirv -T vs_6_0 -E vertex %s -Fo %t.vert
// RUN: dxc -spirv -T ps_6_0 -E pixel %s -Fo %t.frag
// RUN: run-shader -device=llvmpipe -pixel=8,8 -pixel=40,8 %t.vert %t.frag | FileCheck %s --check-prefix=PLAIN
// PLAIN: (8,8): -0.734375 0.5
// PLAIN: (40,8): 0 0
// RUN: dxc -spirv -T vs_6_0 -E vertex -fvk-invert-y %s -Fo %t.vert
// RUN: dxc -spirv -T ps_6_0 -E pixel -fvk-use-dx-position-w %s -Fo %t.frag
// RUN: run-shader -device=llvmpipe -pixel=8,8 %t.vert %t.frag | FileCheck %s --check-prefix=FLIPPED
// FLIPPED: (8,8): 0.734375 2

// RUN: dxc -spirv -T vs_6_0 -E vertex -fspv-entrypoint-name=main -fspv-reflect -fvk-stage-io-order=alpha \
// RUN:   -fspv-preserve-interface %s | FileCheck %s --check-prefix=NAMES
// NAMES: OpEntryPoint Vertex %vertex "main"
// NAMES-DAG: OpName %in_var_POSITION "in.var.POSITION"
// NAMES-DAG: OpDecorate %in_var_POSITION Location 1
// NAMES-DAG: OpDecorate %in_var_IGNORED Location 0
// NAMES-DAG: OpDecorateString %out_var_HEIGHT UserSemantic "HEIGHT"

// Before Vulkan 1.3, `discard` ends the thread.
// RUN: dxc -spirv -T ps_6_0 -E pixel %s | grep OpKill
// RUN: dxc -spirv -T ps_6_0 -E pixel -fspv-target-env=vulkan1.3 %s | grep OpDemoteToHelperInvocation

float4 vertex(float4 position : POSITION, float ignored : IGNORED, out float height : HEIGHT) : SV_Position {
  height = position.y;
  return position * 2;
}

float2 pixel(float4 position : SV_Position, float height : HEIGHT) : SV_Target {
  if (position.x > 32)
    discard;
  return float2(height, position.w);
}

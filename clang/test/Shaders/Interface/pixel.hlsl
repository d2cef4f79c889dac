// RUN: %dxc -T ps_6_4 %s | FileCheck %s
// RUN: %dxc -T ps_6_4 -Od %s -Fo %t.spv && spirv-val --target-env vulkan1.3 %t.spv

struct Input {
  // CHECK-DAG: OpDecorate %SV_Position BuiltIn FragCoord
  float4 position : SV_Position;
  // CHECK-DAG: OpDecorate %A0 NoPerspective
  // CHECK-DAG: OpDecorate %A0 Centroid
  noperspective centroid float2 a : A;
  // CHECK-DAG: OpDecorate %B1 Sample
  sample float b : B1;
  // CHECK-DAG: OpDecorate %C0 PerVertexKHR
  nointerpolation float3 c : C;
  // CHECK-DAG: %SV_IsFrontFace = OpVariable %_ptr_Input_bool Input
  uint front : SV_IsFrontFace;
  // CHECK-DAG: OpDecorate %SV_SampleIndex BuiltIn SampleId
  int sample : SV_SampleIndex;
  // CHECK-DAG: OpDecorate %SV_RenderTargetArrayIndex BuiltIn Layer
  uint layer : SV_RenderTargetArrayIndex;
};

struct Output {
  // CHECK-DAG: OpDecorate %SV_Target1 Location 0
  // CHECK-DAG: OpDecorate %SV_Target1 Index 1
  [[vk::location(0), vk::index(0)]] float4 colour : SV_Target0;
  [[vk::location(0), vk::index(1)]] float4 weight : SV_Target1;
  // CHECK-DAG: OpExecutionMode %main DepthReplacing
  // CHECK-DAG: OpExecutionMode %main DepthGreater
  float depth : SV_DepthGreaterEqual;
  // CHECK-DAG: %SV_Coverage = OpVariable %_ptr_Output__arr_uint_uint_1 Output
  uint coverage : SV_Coverage;
};

// CHECK-DAG: OpExecutionMode %main EarlyFragmentTests
[earlydepthstencil]
Output main(Input input) {
  Output output;
  // CHECK-DAG: InterpolateAtSample %A0
  // CHECK-DAG: OpAccessChain %_ptr_Input_v3float %C0 %uint_2
  output.colour = float4(EvaluateAttributeAtSample(input.a.y, 1), GetAttributeAtVertex(input.c, 2));
  // CHECK-DAG: OpGroupNonUniformQuadSwap
  output.weight = QuadReadAcrossX(input.position) * input.b;
  // CHECK-DAG: OpGroupNonUniformIAdd %uint %uint_3 ExclusiveScan
  output.coverage = WavePrefixSum(input.sample + input.layer);
  output.depth = input.front;
  return output;
}

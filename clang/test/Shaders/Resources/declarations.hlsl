// RUN: %dxc -T ps_6_6 %s | FileCheck %s
// RUN: %dxc -T ps_6_6 %s -Fo %t.spv && spirv-val --target-env vulkan1.3 %t.spv

// CHECK-DAG: OpExecutionMode %main PixelInterlockOrderedEXT
// CHECK-DAG: OpDecorate %Ordered Coherent
RasterizerOrderedTexture2D<uint> Ordered : register(u0);

// CHECK-DAG: OpDecorate %Formatted Coherent
// CHECK-DAG: OpTypeImage %float Buffer 2 0 0 2 Rgba8
[[vk::image_format("rgba8")]] globallycoherent RWBuffer<float4> Formatted : register(u1);

// CHECK-DAG: OpDecorate %Previous InputAttachmentIndex 2
// CHECK-DAG: OpTypeImage %float SubpassData 2 0 0 2 Unknown
[[vk::input_attachment_index(2)]] SubpassInput Previous : register(t2);

// CHECK-DAG: %Combined = OpVariable
// CHECK-DAG: OpTypeSampledImage
[[vk::combinedImageSampler]] Texture2D Combined : register(t3);
[[vk::combinedImageSampler]] SamplerState Unbound : register(s3);

// Each resource of a struct takes the next number of its kind of register.
// CHECK-DAG: OpDecorate %Held_second Binding 11
// CHECK-DAG: OpDecorate %Held_target Binding 20
// CHECK-DAG: OpMemberName %Holder 0 "scale"
struct Holder { Texture2D first; RWBuffer<float> target; Texture2D second; float scale; };
Holder Held : register(t10) : register(u20);

// CHECK-DAG: OpCapability Int64Atomics
// CHECK-DAG: OpDecorate %Wide Binding 30
// CHECK-DAG: OpTypeRuntimeArray %ulong
RWByteAddressBuffer Wide : register(u30);

float4 main(float2 at : AT) : SV_Target {
  // CHECK: OpBeginInvocationInterlockEXT
  // CHECK: OpImageWrite
  Ordered[at] += 1;
  Formatted[0] = 1;
  Held.target[0] = Held.second[at].x * Held.scale;
  // CHECK: OpAtomicUMax %ulong
  Wide.InterlockedMax64(8, 1u);
  // CHECK: OpImageSampleImplicitLod {{.*}} Bias|ConstOffset
  // CHECK: OpEndInvocationInterlockEXT
  return Previous.SubpassLoad() + Combined.SampleBias(Unbound, at, 1, int2(1, 2));
}

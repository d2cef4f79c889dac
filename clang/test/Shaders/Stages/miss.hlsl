// Miss shaders: which one runs, what it knows of the ray, and its payload.
// REQUIRES: newer-lavapipe
// DEFINE: %{level} = -Od
// DEFINE: %{dxc} = dxc -spirv %{level} -fspv-target-env=vulkan1.2 %s
// DEFINE: %{test} = %{dxc} -T lib_6_3 -Fo %t.spv && \
// DEFINE:   %newer-run %t.spv -as=float -words=12 | FileCheck %s --match-full-lines
// RUN: %{test}
// REDEFINE: %{level} = -O3
// RUN: %{test}

#include "Inputs/scene.hlsli"

struct Payload { float4 values; };
struct Record { uint first, second; };
[[vk::shader_record_ext]] ConstantBuffer<Record> record;

float4 trace(uint flags, uint mask, uint miss, RayDesc ray) {
  Payload payload = {1, 2, 3, 4};
  TraceRay(Scene, flags, mask, 0, 0, miss, ray, payload);
  return payload.values;
}

// The second ray's mask hides the triangle. The third hits it, and runs nothing.
// CHECK: binding 0: 7 3 2 5 0.25 100 1001 4 1 2 3 4
[shader("raygeneration")] void generate() {
  put(trace(RAY_FLAG_NONE, 0xff, 0, toNothing()));
  put(trace(RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH, 2, 1, toTriangle()));
  put(trace(RAY_FLAG_NONE, 1, 0, toTriangle()));
}

[shader("miss")] void first(inout Payload payload) {
  payload.values += float4(WorldRayOrigin(), WorldRayDirection().z);
}

[shader("miss")] void second(inout Payload payload) {
  payload.values = float4(RayTMin(), RayTCurrent(), record.second, RayFlags());
}

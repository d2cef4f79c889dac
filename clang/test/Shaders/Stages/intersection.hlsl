// An intersection shader reports hits, with attributes of its own.
// REQUIRES: newer-lavapipe
// DEFINE: %{level} = -Od
// DEFINE: %{dxc} = dxc -spirv %{level} -fspv-target-env=vulkan1.2 %s
// DEFINE: %{test} = %{dxc} -T lib_6_3 -Fo %t.spv && \
// DEFINE:   %newer-run %t.spv -as=float -words=10 | FileCheck %s --match-full-lines
// RUN: %{test}
// REDEFINE: %{level} = -O3
// RUN: %{test}

#include "Inputs/scene.hlsli"

struct Attributes {
  float2 across;
  uint face;
};
struct Payload {
  Attributes attributes;
  float3 facts;
};
struct Record { uint first; };
[[vk::shader_record_ext]] ConstantBuffer<Record> record;

// The far face is beyond the ray's end, and the near one is accepted. The box's
// first hit group has record 16.
// CHECK: binding 0: 0.25 0.75 16000 5 40 20 0 0 1 7
[shader("raygeneration")] void generate() {
  Payload payload = (Payload)0;
  RayDesc ray = toBox();
  ray.TMax = 6;
  TraceRay(Scene, RAY_FLAG_NONE, 0xff, 0, 0, 0, ray, payload);
  put(payload.attributes.across), put(float(payload.attributes.face)), put(payload.facts);
}

[shader("intersection")] void faces() {
  for (int face = 1; face >= 0; --face) {
    float distance = (face - ObjectRayOrigin().z) / ObjectRayDirection().z;
    Attributes attributes = {ObjectRayOrigin().xy, record.first + face};
    Out[8 + face] = ReportHit(distance, 40 + face, attributes) ? 1 : 7;
  }
}

[shader("closesthit")] void closest(inout Payload payload, Attributes attributes) {
  payload.attributes = attributes;
  payload.facts = float3(RayTCurrent(), HitKind(), InstanceID());
}

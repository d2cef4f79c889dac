// Closest-hit shaders: attributes, transforms, and a ray traced from a hit.
// REQUIRES: newer-lavapipe
// DEFINE: %{level} = -Od
// DEFINE: %{dxc} = dxc -spirv %{level} -fspv-target-env=vulkan1.2 %s
// DEFINE: %{test} = %{dxc} -T lib_6_3 -Fo %t.spv && \
// DEFINE:   %newer-run %t.spv -as=float -words=18 | FileCheck %s --match-full-lines
// RUN: %{test}
// REDEFINE: %{level} = -O3
// RUN: %{test}

#include "Inputs/scene.hlsli"

struct Payload {
  float2 weights;
  float distance;
  uint3 ids;
  float3 origin, world, object;
};
struct Shadow { float light; };

// The triangle's instance is moved by 2 along z.
// CHECK: binding 0: 0.25 0.5 3 10 0 0 1 2 -3 1 1 3 1 1 -1 53 0 0
[shader("raygeneration")] void generate() {
  Payload payload = (Payload)0;
  TraceRay(Scene, RAY_FLAG_NONE, 0xff, 0, 0, 0, toTriangle(), payload);
  put(payload.weights), put(payload.distance), put(float3(payload.ids));
  put(payload.origin), put(payload.world), put(payload.object);
  payload = (Payload)0;
  TraceRay(Scene, RAY_FLAG_NONE, 0xff, 1, 0, 0, toTriangle(), payload);
  put(payload.distance), put(payload.weights);
}

[shader("closesthit")]
void describe(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
  payload.weights = hit.barycentrics;
  payload.distance = RayTCurrent();
  payload.ids = uint3(InstanceID(), InstanceIndex(), PrimitiveIndex());
  payload.origin = ObjectRayOrigin();
  payload.world = mul(ObjectToWorld3x4(), float4(1, 1, 1, 1));
  payload.object = mul(float4(1, 1, 1, 1), WorldToObject4x3());
}

[shader("closesthit")]
void shade(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
  Shadow shadow = {5};
  TraceRay(Scene, RAY_FLAG_NONE, 0xff, 0, 0, 0, toNothing(), shadow);
  payload.distance = shadow.light + RayTCurrent();
}

[shader("miss")] void lit(inout Shadow shadow) { shadow.light *= 10; }

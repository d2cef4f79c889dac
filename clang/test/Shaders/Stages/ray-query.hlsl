// Ray queries in a compute shader.
// REQUIRES: newer-lavapipe
// DEFINE: %{level} = -Od
// DEFINE: %{dxc} = dxc -spirv %{level} -fspv-target-env=vulkan1.2 %s
// DEFINE: %{test} = %{dxc} -T cs_6_5 -E main -Fo %t.main && \
// DEFINE:   %newer-run %t.main -as=float -words=21 | FileCheck %s --match-full-lines
// RUN: %{test}
// REDEFINE: %{level} = -O3
// RUN: %{test}

#include "Inputs/scene.hlsli"

void trace(RayDesc ray, bool keep) {
  RayQuery<RAY_FLAG_NONE> query;
  query.TraceRayInline(Scene, RAY_FLAG_NONE, 0xff, ray);
  while (query.Proceed()) {
    put(query.CandidateObjectRayOrigin().x);
    if (!keep)
      continue;
    if (query.CandidateType() == CANDIDATE_NON_OPAQUE_TRIANGLE)
      query.CommitNonOpaqueTriangleHit();
    else
      query.CommitProceduralPrimitiveHit(6);
  }
  put(float(query.CommittedStatus()));
  if (query.CommittedStatus() == COMMITTED_NOTHING)
    return;
  put(float3(query.CommittedRayT(), query.CommittedInstanceID(), query.CommittedInstanceIndex()));
  if (query.CommittedStatus() == COMMITTED_TRIANGLE_HIT)
    put(query.CommittedTriangleBarycentrics());
  else
    put(mul(query.CommittedObjectToWorld3x4(), float4(1, 1, 1, 1)));
}

// CHECK: binding 0: 1 1 3 10 0 0.25 0.5 0.25 2 6 20 1 10 2 6 1 0 0 1 3 7
[numthreads(1, 1, 1)] void main() {
  trace(toTriangle(), true);
  trace(toBox(), true);
  trace(toTriangle(), false);
  trace(toNothing(), true);

  // An opaque triangle is committed without being a candidate.
  RayQuery<RAY_FLAG_FORCE_OPAQUE> opaque;
  opaque.TraceRayInline(Scene, RAY_FLAG_NONE, 0xff, toTriangle());
  bool more = opaque.Proceed();
  put(float3(opaque.CommittedStatus(), opaque.CommittedRayT(), more ? 8 : 7));
}

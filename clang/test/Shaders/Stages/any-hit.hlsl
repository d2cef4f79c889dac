// An any-hit shader keeps or drops a hit. Its payload is written either way.
// REQUIRES: newer-lavapipe
// DEFINE: %{level} = -Od
// DEFINE: %{dxc} = dxc -spirv %{level} -fspv-target-env=vulkan1.2 %s
// DEFINE: %{test} = %{dxc} -T lib_6_3 -Fo %t.spv && \
// DEFINE:   %newer-run %t.spv -as=float -words=4 | FileCheck %s --match-full-lines
// RUN: %{test}
// REDEFINE: %{level} = -O3
// RUN: %{test}

#include "Inputs/scene.hlsli"

enum Verdict { Keep, Ignore, End };
struct Payload {
  uint verdict;
  float trail;
};

float trace(uint flags, Verdict verdict) {
  Payload payload = {verdict, 0};
  TraceRay(Scene, flags, 0xff, 0, 0, 0, toTriangle(), payload);
  return payload.trail;
}

// A digit for each step: 1 and 2 are the any-hit shader's start and end, 3 is
// the closest hit, and 4 a miss.
// CHECK: binding 0: 123 14 13 3
[shader("raygeneration")] void generate() {
  put(trace(RAY_FLAG_NONE, Keep));
  put(trace(RAY_FLAG_NONE, Ignore));
  put(trace(RAY_FLAG_NONE, End));
  put(trace(RAY_FLAG_FORCE_OPAQUE, Ignore));
}

void note(inout Payload payload, float digit) { payload.trail = 10 * payload.trail + digit; }

[shader("anyhit")] void judge(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
  note(payload, 4 * hit.barycentrics.x);
  if (payload.verdict == Ignore)
    IgnoreHit();
  if (payload.verdict == End)
    AcceptHitAndEndSearch();
  note(payload, 2);
}

[shader("closesthit")] void closest(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
  note(payload, 3);
}

[shader("miss")] void missed(inout Payload payload) { note(payload, 4); }

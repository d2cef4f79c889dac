// An amplification shader: the groups that it starts, and its payload.
// REQUIRES: newer-lavapipe
// DEFINE: %{level} = -Od
// DEFINE: %{dxc} = dxc -spirv %{level} -fspv-target-env=vulkan1.2 %s
// DEFINE: %{test} = %{dxc} -T as_6_5 -E amplify -Fo %t.amplify && \
// DEFINE:   %{dxc} -T ms_6_5 -E mesh -Fo %t.mesh && \
// DEFINE:   %{dxc} -T ps_6_5 -E pixel -Fo %t.pixel && \
// DEFINE:   %newer-run %t.amplify %t.mesh %t.pixel -push=3 -target=4,1 -pixel=all | FileCheck %s --match-full-lines
// RUN: %{test}
// REDEFINE: %{level} = -O3
// RUN: %{test}

struct Payload {
  float scale;
  uint squares[4];
};
struct Vertex {
  float4 position : SV_Position;
  nointerpolation float value : VALUE;
};
struct Constants { uint groups; };
[[vk::push_constant]] Constants constants;
groupshared Payload shared_payload;

[numthreads(4, 1, 1)]
void amplify(uint thread : SV_GroupIndex) {
  shared_payload.squares[thread] = (thread + 1) * (thread + 1);
  if (thread == 0)
    shared_payload.scale = 0.5;
  GroupMemoryBarrierWithGroupSync();
  DispatchMesh(constants.groups, 1, 1, shared_payload);
}

// Each of the three groups covers one pixel.
// CHECK:      target 0 (0,0): 8
// CHECK-NEXT: target 0 (1,0): 4.5
// CHECK-NEXT: target 0 (2,0): 2
// CHECK-NEXT: target 0 (3,0): 0
[outputtopology("triangle")] [numthreads(1, 1, 1)]
void mesh(uint3 group : SV_GroupID, in payload Payload given, out vertices Vertex corners[3],
          out indices uint3 triangles[1]) {
  SetMeshOutputCounts(3, 1);
  for (uint i = 0; i < 3; ++i) {
    Vertex corner = {float4(0.5 * group.x + 0.25 * i - 1, i == 1 ? 1 : -1, 0, 1),
                     given.scale * given.squares[3 - group.x]};
    corners[i] = corner;
  }
  triangles[0] = uint3(0, 1, 2);
}

float pixel(Vertex vertex) : SV_Target { return vertex.value; }

// A mesh shader: its vertices, indices, and attributes of primitives.
// REQUIRES: newer-lavapipe
// DEFINE: %{level} = -Od
// DEFINE: %{dxc} = dxc -spirv %{level} -fspv-target-env=vulkan1.2 %s
// DEFINE: %{test} = %{dxc} -T ms_6_5 -E mesh -Fo %t.mesh && \
// DEFINE:   %{dxc} -T ps_6_5 -E pixel -Fo %t.pixel && \
// DEFINE:   %newer-run %t.mesh %t.pixel -groups=1,2 -target=4,2 -pixel=all | FileCheck %s --match-full-lines
// RUN: %{test}
// REDEFINE: %{level} = -O3
// RUN: %{test}

struct Vertex {
  float4 position : SV_Position;
  [[vk::location(0)]] float value : VALUE;
};
struct Primitive { [[vk::location(1)]] nointerpolation uint tag : TAG; };

// Each group covers one row with two triangles, which meet in its middle. The
// second row has only the first. A vertex holds 8 times its column.
// CHECK:      target 0 (0,0): 1 7
// CHECK-NEXT: target 0 (1,0): 3 7
// CHECK-NEXT: target 0 (2,0): 5 8
// CHECK-NEXT: target 0 (3,0): 7 8
// CHECK-NEXT: target 0 (0,1): 1 17
// CHECK-NEXT: target 0 (1,1): 3 17
// CHECK-NEXT: target 0 (2,1): 0 0
// CHECK-NEXT: target 0 (3,1): 0 0
[outputtopology("triangle")] [numthreads(4, 1, 1)]
void mesh(uint thread : SV_GroupIndex, uint3 group : SV_GroupID, out vertices Vertex corners[4],
          out indices uint3 triangles[3], out primitives Primitive faces[3]) {
  uint count = 2 - group.y;
  SetMeshOutputCounts(4, count);
  uint column = thread % 2, row = group.y + thread / 2;
  corners[thread].position = float4(2.0 * column - 1, row - 1.0, 0, 1);
  corners[thread].value = 8 * column;
  if (thread < count) {
    triangles[thread] = thread + uint3(0, 1, 2);
    faces[thread].tag = 10 * group.y + thread + 7;
  }
}

float2 pixel(Vertex vertex, [[vk::location(1)]] nointerpolation uint tag : TAG) : SV_Target {
  return float2(vertex.value, tag);
}

// Geometry shaders: their inputs, instances and strips.
// DEFINE: %{level} = -Od
// DEFINE: %{dxc} = dxc -spirv %{level} %s
// DEFINE: %{test} = %{dxc} -T vs_6_0 -E vertex -Fo %t.vertex && \
// DEFINE:   %{dxc} -T gs_6_0 -E quads -Fo %t.quads && \
// DEFINE:   %{dxc} -T gs_6_0 -E strips -Fo %t.strips && \
// DEFINE:   %{dxc} -T gs_6_0 -E neighbours -Fo %t.neighbours && \
// DEFINE:   %{dxc} -T ps_6_0 -E pixel -Fo %t.pixel && \
// DEFINE:   %run %t.vertex %t.quads %t.pixel -vertices=6 -target=2,2 -pixel=all | FileCheck %s --match-full-lines --check-prefix=QUADS && \
// DEFINE:   %run %t.vertex %t.strips %t.pixel -target=3,1 -pixel=all | FileCheck %s --match-full-lines --check-prefix=STRIPS && \
// DEFINE:   %run %t.vertex %t.neighbours %t.pixel -target=1,1 | FileCheck %s --match-full-lines --check-prefix=NEIGHBOURS
// RUN: %{test}
// REDEFINE: %{level} = -O3
// RUN: %{test}

struct Vertex {
  float4 position : SV_Position;
  float value : VALUE;
};
struct Corner {
  float4 position : SV_Position;
  float4 colour : COLOR;
};

Vertex vertex(uint id : SV_VertexID) {
  Vertex result = {float4(0, 0, 0, id), 10 * (id + 1)};
  return result;
}

float4 pixel(Corner corner) : SV_Target { return corner.colour; }

// Each instance covers one pixel in the row of its primitive. The last lane is
// 0, 1, 2 and 3 at the corners.
// QUADS:      target 0 (0,0): 10 30 1 1.5
// QUADS-NEXT: target 0 (1,0): 20 30 1 1.5
// QUADS-NEXT: target 0 (0,1): 40 60 4 1.5
// QUADS-NEXT: target 0 (1,1): 50 60 4 1.5
[instance(2)] [maxvertexcount(4)]
void quads(triangle Vertex v[3], uint primitive : SV_PrimitiveID,
           uint instance : SV_GSInstanceID, inout TriangleStream<Corner> stream) {
  for (uint i = 0; i < 4; ++i) {
    Corner corner;
    corner.position = float4(float2(instance + i % 2, primitive + i / 2) - 1, 0, 1);
    corner.colour = float4(v[instance].value, v[2].value, v[1].position.w, i);
    stream.Append(corner);
  }
}

void spot(inout TriangleStream<Corner> stream, float x, float4 colour) {
  Corner corners[3] = {{float4(x - 0.125, -0.5, 0, 1), colour},
                       {float4(x + 0.125, -0.5, 0, 1), colour},
                       {float4(x, 0.5, 0, 1), colour}};
  for (int i = 0; i < 3; ++i)
    stream.Append(corners[i]);
  stream.RestartStrip();
}

// One strip through both spots would cover the pixel between them.
// STRIPS:      target 0 (0,0): 10 10 10 10
// STRIPS-NEXT: target 0 (1,0): 0 0 0 0
// STRIPS-NEXT: target 0 (2,0): 11 11 11 11
[maxvertexcount(6)]
void strips(point Vertex v[1], inout TriangleStream<Corner> stream) {
  spot(stream, -2.0 / 3, v[0].value);
  spot(stream, 2.0 / 3, v[0].value + 1);
}

// NEIGHBOURS: target 0 (0,0): 60 40 20 10
[maxvertexcount(3)]
void neighbours(triangleadj Vertex v[6], inout TriangleStream<Corner> stream) {
  spot(stream, 0, float4(v[5].value, v[3].value, v[1].value, v[0].value));
}

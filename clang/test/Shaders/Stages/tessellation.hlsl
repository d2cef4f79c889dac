// Hull and domain shaders: control points, patch constants and factors.
// DEFINE: %{level} = -Od
// DEFINE: %{dxc} = dxc -spirv %{level} %s
// DEFINE: %{test} = %{dxc} -T vs_6_0 -E vertex -Fo %t.vertex && \
// DEFINE:   %{dxc} -T ps_6_0 -E pixel -Fo %t.pixel && \
// DEFINE:   %{dxc} -T hs_6_0 -E quadHull -Fo %t.quadHull && \
// DEFINE:   %{dxc} -T ds_6_0 -E quadDomain -Fo %t.quadDomain && \
// DEFINE:   %{dxc} -T hs_6_0 -E triHull -Fo %t.triHull && \
// DEFINE:   %{dxc} -T ds_6_0 -E triDomain -Fo %t.triDomain && \
// DEFINE:   %run %t.vertex %t.quadHull %t.quadDomain %t.pixel -target=2,2 -pixel=all | FileCheck %s --match-full-lines --check-prefix=QUAD && \
// DEFINE:   %run %t.vertex %t.triHull %t.triDomain %t.pixel -vertices=4 -target=2,2 -pixel=0,0 | FileCheck %s --match-full-lines --check-prefix=TRI
// RUN: %{test}
// REDEFINE: %{level} = -O3
// RUN: %{test}

struct Point { float value : VALUE; };
struct Corner {
  float4 position : SV_Position;
  float3 colour : COLOR;
};

Point vertex(uint id : SV_VertexID) {
  Point result = {id + 1};
  return result;
}

float4 pixel(Corner corner, bool front : SV_IsFrontFace) : SV_Target {
  return float4(corner.colour, front);
}

struct QuadConstants {
  float edges[4] : SV_TessFactor;
  float inside[2] : SV_InsideTessFactor;
  float sum : SUM;
};

QuadConstants quadConstants(InputPatch<Point, 4> before, const OutputPatch<Point, 4> after) {
  QuadConstants result = {2, 2, 2, 2, 2, 2, 100 * before[1].value};
  for (int i = 0; i < 4; ++i)
    result.sum += after[i].value;
  return result;
}

// Turns the points 1, 2, 3, 4 into 32, 24, 16, 8.
[domain("quad")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(4)] [patchconstantfunc("quadConstants")]
Point quadHull(InputPatch<Point, 4> patch, uint id : SV_OutputControlPointID) {
  Point result = {8 * patch[3 - id].value};
  return result;
}

// The first lane is 32 - 8u - 16v. The second is u squared, but linear between
// the points that the factors give: 0, 1/2 and 1.
// QUAD:      target 0 (0,0): 26 0.125 280 1
// QUAD-NEXT: target 0 (1,0): 22 0.625 280 1
// QUAD-NEXT: target 0 (0,1): 18 0.125 280 1
// QUAD-NEXT: target 0 (1,1): 14 0.625 280 1
[domain("quad")]
Corner quadDomain(QuadConstants constants, float2 at : SV_DomainLocation,
                  const OutputPatch<Point, 4> patch) {
  float value = lerp(lerp(patch[0].value, patch[1].value, at.x),
                     lerp(patch[2].value, patch[3].value, at.x), at.y);
  Corner result = {float4(2 * at - 1, 0, 1), value, at.x * at.x, constants.sum};
  return result;
}

struct TriConstants {
  float edges[3] : SV_TessFactor;
  float inside : SV_InsideTessFactor;
};

TriConstants triConstants() {
  TriConstants result = {1, 1, 1, 1};
  return result;
}

// Turns the second patch, which is 3, 4, into 3, 7, 11.
[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("triConstants")]
Point triHull(InputPatch<Point, 2> patch, uint id : SV_OutputControlPointID) {
  Point result = {patch[0].value + id * patch[1].value};
  return result;
}

// The second patch covers the first. The pixel's weights are 3/4, 1/8 and 1/8.
// TRI: target 0 (0,0): 4.5 1 2 {{[01]}}
[domain("tri")]
Corner triDomain(TriConstants constants, float3 at : SV_DomainLocation,
                 const OutputPatch<Point, 3> patch, uint id : SV_PrimitiveID) {
  float value = dot(at, float3(patch[0].value, patch[1].value, patch[2].value));
  Corner result = {float4(4 * at.yz - 1, 0, 1), value, id, constants.edges[2] + constants.inside};
  return result;
}

// A ray generation shader: its place in the grid, and its shader record.
// REQUIRES: newer-lavapipe
// DEFINE: %{level} = -Od
// DEFINE: %{dxc} = dxc -spirv %{level} -fspv-target-env=vulkan1.2 %s
// DEFINE: %{test} = %{dxc} -T lib_6_3 -Fo %t.spv && \
// DEFINE:   %newer-run %t.spv -rays=3,2,2 -words=13 | FileCheck %s --match-full-lines
// RUN: %{test}
// REDEFINE: %{level} = -O3
// RUN: %{test}

struct Record { uint zero, one, two; };
[[vk::shader_record_ext]] ConstantBuffer<Record> record;
RWStructuredBuffer<uint> Out;

// CHECK: binding 0: 2000 2001 2002 2010 2011 2012 2100 2101 2102 2110 2111 2112 0
[shader("raygeneration")] void generate() {
  uint3 at = DispatchRaysIndex(), size = DispatchRaysDimensions();
  Out[(at.z * size.y + at.y) * size.x + at.x] = 1000 * record.two + dot(at, uint3(1, 10, 100));
}

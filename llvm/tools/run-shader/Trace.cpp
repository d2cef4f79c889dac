//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Creates a ray-tracing pipeline and its tables of shader records, and traces.
//
//===----------------------------------------------------------------------===//

#include "Trace.h"
#include <numeric>

using namespace llvm;
using namespace strut;

/// A driver sets aside a stack for this many levels of `TraceRay`.
static constexpr uint32_t MaxRecursion = 8;

namespace {

class Tracer {
public:
  Tracer(const Job &J, Submission &Work)
      : J(J), Work(Work), D(Work.D),
        Facts(DEVICE_FACTS(D, RayTracingPipelinePropertiesKHR,
                           RAY_TRACING_PIPELINE_PROPERTIES_KHR)) {}
  void run(VkPipelineLayout Layout);

private:
  void createPipeline(VkPipelineLayout Layout);
  VkStridedDeviceAddressRegionKHR
  createTable(size_t Records, ArrayRef<ArrayRef<ShaderGroup>> Parts);

  const Job &J;
  Submission &Work;
  const Device &D;
  VkPhysicalDeviceRayTracingPipelinePropertiesKHR Facts;
  VkPipeline Pipeline = VK_NULL_HANDLE;
  /// The index of each group in the pipeline.
  DenseMap<const ShaderGroup *, uint32_t> Indices;
};

} // namespace

void Tracer::createPipeline(VkPipelineLayout Layout) {
  std::vector<VkRayTracingShaderGroupCreateInfoKHR> Groups;
  auto Add = [&](ArrayRef<ShaderGroup> List,
                 VkRayTracingShaderGroupTypeKHR Kind) {
    for (const ShaderGroup &G : List) {
      Indices[&G] = Groups.size();
      Groups.push_back(
          {VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR, nullptr,
           Kind, G.General, G.ClosestHit, G.AnyHit, G.Intersection});
    }
  };
  for (const auto *List : {&J.Generators, &J.Misses, &J.Callables})
    Add(*List, VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR);
  Add(J.TriangleHits, VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR);
  Add(J.BoxHits, VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR);

  auto Stages = Work.createStages(J.Shaders);
  VkRayTracingPipelineCreateInfoKHR Info = {
      VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
      nullptr,
      0,
      uint32_t(Stages.size()),
      Stages.data(),
      uint32_t(Groups.size()),
      Groups.data(),
      std::min(MaxRecursion, Facts.maxRayRecursionDepth)};
  Info.layout = Layout;
  check(DEVICE_FUNCTION(D, vkCreateRayTracingPipelinesKHR)(
            D.Logical, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &Info, nullptr,
            &Pipeline),
        "compile the shaders");
  Work.adopt(VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, Pipeline);
}

/// Gives each of \p Parts room for \p Records. Those that it does not fill are
/// zeros, which run no shader.
VkStridedDeviceAddressRegionKHR
Tracer::createTable(size_t Records, ArrayRef<ArrayRef<ShaderGroup>> Parts) {
  uint64_t HandleSize = Facts.shaderGroupHandleSize;
  uint64_t Stride = alignTo(HandleSize + J.getRecordBytes(),
                            std::max(Facts.shaderGroupHandleAlignment, 4u));
  uint64_t Size = Parts.size() * Records * Stride;
  HostBuffer Buffer =
      Work.createBuffer(Size + Facts.shaderGroupBaseAlignment,
                        VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR);
  VkDeviceAddress Start =
      alignTo(Buffer.Address, Facts.shaderGroupBaseAlignment);
  uint8_t *Table = Buffer.Bytes + (Start - Buffer.Address);
  std::fill_n(Table, Size, 0);

  for (auto [Part, Groups] : enumerate(Parts))
    for (auto [Step, Group] : enumerate(Groups)) {
      size_t Index = Part * Records + Step;
      uint8_t *Record = Table + Index * Stride;
      check(DEVICE_FUNCTION(D, vkGetRayTracingShaderGroupHandlesKHR)(
                D.Logical, Pipeline, Indices.at(&Group), 1, HandleSize, Record),
            "find a shader");
      std::iota(reinterpret_cast<uint32_t *>(Record + HandleSize),
                reinterpret_cast<uint32_t *>(Record + Stride), 1000 * Index);
    }
  return {Start, Stride, Size};
}

void Tracer::run(VkPipelineLayout Layout) {
  createPipeline(Layout);
  auto CreatePadded = [&](ArrayRef<ShaderGroup> Groups) {
    return createTable(std::max<size_t>(Groups.size(), HitGroupsPerInstance),
                       {Groups});
  };
  VkStridedDeviceAddressRegionKHR Generator = createTable(
                                      1, {ArrayRef(J.Generators).take_front()}),
                                  Misses = CreatePadded(J.Misses),
                                  Callables = CreatePadded(J.Callables),
                                  Hits =
                                      createTable(HitGroupsPerInstance,
                                                  {J.TriangleHits, J.BoxHits});
  DEVICE_FUNCTION(D, vkCmdTraceRaysKHR)(Work.Commands, &Generator, &Misses,
                                        &Hits, &Callables, J.Groups[0],
                                        J.Groups[1], J.Groups[2]);
}

void strut::trace(const Job &J, Submission &Work, VkPipelineLayout Layout) {
  Tracer(J, Work).run(Layout);
}

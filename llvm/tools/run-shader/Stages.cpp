//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Decides which shaders make one pipeline, and how they fit together.
//
//===----------------------------------------------------------------------===//

#include "Job.h"

using namespace llvm;
using namespace strut;

/// Returns the stages that can come next in a draw.
static VkShaderStageFlags getSuccessors(VkShaderStageFlagBits Stage) {
  switch (Stage) {
  case VK_SHADER_STAGE_VERTEX_BIT:
    return VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT |
           VK_SHADER_STAGE_GEOMETRY_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
  case VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT:
    return VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT;
  case VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT:
    return VK_SHADER_STAGE_GEOMETRY_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
  case VK_SHADER_STAGE_TASK_BIT_EXT:
    return VK_SHADER_STAGE_MESH_BIT_EXT;
  case VK_SHADER_STAGE_GEOMETRY_BIT:
  case VK_SHADER_STAGE_MESH_BIT_EXT:
    return VK_SHADER_STAGE_FRAGMENT_BIT;
  default:
    return 0;
  }
}

bool strut::continues(const Job &J, ArrayRef<Shader> Next) {
  if (!J.isTrace())
    return getSuccessors(J.Shaders.back().Stage) & Next[0].Stage;
  return all_of(Next, [](const Shader &S) {
    return S.isForRays() && S.Stage != VK_SHADER_STAGE_RAYGEN_BIT_KHR;
  });
}

static Error checkLink(const Shader &Writer, const Shader &Reader) {
  auto Fail = [&](const Twine &Where) {
    return createStringError("the " + Writer.StageName +
                             " shader does not write what the " +
                             Reader.StageName + " shader reads " + Where);
  };
  for (auto [Location, Read] : Reader.Inputs) {
    auto Found = Writer.Outputs.find(Location);
    Slot Written = Found == Writer.Outputs.end() ? Slot() : Found->second;
    if (Written.Lanes < Read.Lanes || Written.Has64Bits != Read.Has64Bits ||
        (Written.Kind == Number::Float) != (Read.Kind == Number::Float))
      return Fail("at location " + Twine(Location));
  }
  if (Writer.PayloadBytes < Reader.PayloadBytes)
    return Fail("in the payload");
  return Error::success();
}

/// Returns the vertices in each primitive that a geometry shader takes, and
/// the list that gives those.
static std::pair<uint32_t, VkPrimitiveTopology> getInput(const Shader &S) {
  if (S.getMode(spv::ExecutionModeInputPoints))
    return {1, VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
  if (S.getMode(spv::ExecutionModeInputLines))
    return {2, VK_PRIMITIVE_TOPOLOGY_LINE_LIST};
  if (S.getMode(spv::ExecutionModeInputLinesAdjacency))
    return {4, VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY};
  if (S.getMode(spv::ExecutionModeInputTrianglesAdjacency))
    return {6, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY};
  return {3, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
}

static Error planDraw(Job &J) {
  if (!J.isDraw() ||
      !J.find(VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_MESH_BIT_EXT))
    return createStringError("a draw takes a vertex or a mesh shader, and its "
                             "other stages in order up to a pixel shader");
  for (auto [Writer, Reader] : zip(J.Shaders, drop_begin(J.Shaders)))
    if (Error Failure = checkLink(Writer, Reader))
      return Failure;
  if (J.Shaders[0].Stage == VK_SHADER_STAGE_MESH_BIT_EXT &&
      J.Shaders[0].PayloadBytes)
    return createStringError(
        "the mesh shader has a payload, but no amplification shader");

  const Shader *Geometry = J.find(VK_SHADER_STAGE_GEOMETRY_BIT);
  if (Geometry)
    std::tie(J.PrimitiveVertices, J.Topology) = getInput(*Geometry);
  if (!J.find(VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT))
    return Error::success();

  // Either shader may set up the tessellator.
  const Shader &Hull = J.Shaders[1], &Domain = J.Shaders[2];
  auto Has = [&](spv::ExecutionMode Mode) {
    return Hull.getMode(Mode) || Domain.getMode(Mode);
  };
  uint32_t Made = Has(spv::ExecutionModePointMode)  ? 1
                  : Has(spv::ExecutionModeIsolines) ? 2
                                                    : 3;
  if (Geometry && J.PrimitiveVertices != Made)
    return createStringError("the geometry shader does not take the primitives "
                             "that the tessellator makes");
  J.Topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
  J.PrimitiveVertices =
      Hull.InputVertices
          ? Hull.InputVertices
          : Hull.getMode(spv::ExecutionModeOutputVertices).value_or(1);
  return Error::success();
}

static Error planTrace(Job &J) {
  std::vector<ShaderGroup> Hits;
  auto AddHit = [&](uint32_t ShaderGroup::*Role, uint32_t Index) {
    if (Hits.empty() || Role == &ShaderGroup::Intersection ||
        Hits.back().*Role != VK_SHADER_UNUSED_KHR)
      Hits.emplace_back();
    Hits.back().*Role = Index;
  };
  for (uint32_t Index = 0; Index < J.Shaders.size(); ++Index)
    switch (J.Shaders[Index].Stage) {
    case VK_SHADER_STAGE_RAYGEN_BIT_KHR:
      J.Generators.push_back({Index});
      break;
    case VK_SHADER_STAGE_MISS_BIT_KHR:
      J.Misses.push_back({Index});
      break;
    case VK_SHADER_STAGE_CALLABLE_BIT_KHR:
      J.Callables.push_back({Index});
      break;
    case VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR:
      AddHit(&ShaderGroup::ClosestHit, Index);
      break;
    case VK_SHADER_STAGE_ANY_HIT_BIT_KHR:
      AddHit(&ShaderGroup::AnyHit, Index);
      break;
    default:
      AddHit(&ShaderGroup::Intersection, Index);
    }
  for (ShaderGroup Group : Hits)
    (Group.Intersection == VK_SHADER_UNUSED_KHR ? J.TriangleHits : J.BoxHits)
        .push_back(Group);

  if (J.Generators.empty())
    return createStringError(
        "a trace starts with a module that has a ray generation shader");
  if (std::max(J.TriangleHits.size(), J.BoxHits.size()) > HitGroupsPerInstance)
    return createStringError("an instance has more than " +
                             Twine(HitGroupsPerInstance) + " hit groups");
  return Error::success();
}

Error strut::planStages(Job &J) {
  if (J.find(VK_SHADER_STAGE_COMPUTE_BIT))
    return Error::success();
  return J.isTrace() ? planTrace(J) : planDraw(J);
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The tables of stages and system values.
//
//===----------------------------------------------------------------------===//

#include "SystemValues.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang::CIRGen::hlsl;
using namespace spv;

const StageInfo *StageInfo::find(llvm::StringRef name) {
  constexpr Capability rays = CapabilityRayTracingKHR;
  static constexpr StageInfo stages[] = {
      {"vertex", Vertex, ExecutionModelVertex, CapabilityShader},
      {"hull", Hull, ExecutionModelTessellationControl, CapabilityTessellation},
      {"domain", Domain, ExecutionModelTessellationEvaluation,
       CapabilityTessellation},
      {"geometry", Geometry, ExecutionModelGeometry, CapabilityGeometry},
      {"pixel", Pixel, ExecutionModelFragment, CapabilityShader},
      {"compute", Compute, ExecutionModelGLCompute, CapabilityShader},
      {"mesh", Mesh, ExecutionModelMeshEXT, CapabilityMeshShadingEXT},
      {"amplification", Amplification, ExecutionModelTaskEXT,
       CapabilityMeshShadingEXT},
      {"raygeneration", RayGeneration, ExecutionModelRayGenerationKHR, rays},
      {"intersection", Intersection, ExecutionModelIntersectionKHR, rays},
      {"anyhit", AnyHit, ExecutionModelAnyHitKHR, rays},
      {"closesthit", ClosestHit, ExecutionModelClosestHitKHR, rays},
      {"miss", Miss, ExecutionModelMissKHR, rays},
      {"callable", Callable, ExecutionModelCallableKHR, rays}};
  for (const StageInfo &row : stages)
    if (name == row.name)
      return &row;
  return nullptr;
}

const SystemValue *SystemValue::find(llvm::StringRef name, bool isOfVulkan) {
  constexpr unsigned between = Hull | Domain | Geometry;
  constexpr unsigned readers = between | Pixel,
                     writers = Vertex | between | Mesh;
  constexpr unsigned last = writers & ~Hull;
  constexpr unsigned groups = Compute | Mesh | Amplification;
  constexpr bool array = true;
  // clang-format off
  static constexpr SystemValue semantics[] = {
      {"SV_Position", BuiltInPosition, Float, 4, readers, writers, Vertex},
      {"SV_ClipDistance", BuiltInClipDistance, Float, 8, readers, writers, Vertex, array},
      {"SV_CullDistance", BuiltInCullDistance, Float, 8, readers, writers, Vertex, array},
      {"SV_VertexID", BuiltInVertexIndex, Integer, 1, Vertex},
      {"SV_InstanceID", BuiltInInstanceIndex, Integer, 1, Vertex, 0, Vertex | readers},
      {"SV_StartVertexLocation", BuiltInBaseVertex, Integer, 1, Vertex},
      {"SV_StartInstanceLocation", BuiltInBaseInstance, Integer, 1, Vertex},
      {"SV_Depth", BuiltInFragDepth, Float, 1, 0, Pixel},
      {"SV_DepthGreaterEqual", BuiltInFragDepth, Float, 1, 0, Pixel},
      {"SV_DepthLessEqual", BuiltInFragDepth, Float, 1, 0, Pixel},
      {"SV_StencilRef", BuiltInFragStencilRefEXT, Integer, 1, 0, Pixel},
      {"SV_IsFrontFace", BuiltInFrontFacing, Bool, 1, Pixel, 0, Geometry},
      {"SV_SampleIndex", BuiltInSampleId, Integer, 1, Pixel},
      {"SV_Coverage", BuiltInSampleMask, Integer, 1, Pixel, Pixel, 0, array},
      {"SV_InnerCoverage", BuiltInFullyCoveredEXT, Bool, 1, Pixel},
      {"SV_Barycentrics", BuiltInBaryCoordKHR, Float, 3, Pixel},
      {"SV_ShadingRate", BuiltInPrimitiveShadingRateKHR, Integer, 1, Pixel,
       Vertex | Geometry | Mesh, between},
      {"SV_RenderTargetArrayIndex", BuiltInLayer, Integer, 1, Pixel, last,
       Vertex | between},
      {"SV_ViewportArrayIndex", BuiltInViewportIndex, Integer, 1, Pixel, last,
       Vertex | between},
      {"SV_ViewID", BuiltInViewIndex, Integer, 1, Vertex | readers | Mesh},
      {"SV_PrimitiveID", BuiltInPrimitiveId, Integer, 1, readers, Geometry | Mesh},
      {"SV_CullPrimitive", BuiltInCullPrimitiveEXT, Bool, 1, 0, Mesh},
      {"SV_DispatchThreadID", BuiltInGlobalInvocationId, Integer, 3, groups},
      {"SV_GroupID", BuiltInWorkgroupId, Integer, 3, groups},
      {"SV_GroupThreadID", BuiltInLocalInvocationId, Integer, 3, groups},
      {"SV_GroupIndex", BuiltInLocalInvocationIndex, Integer, 1, groups},
      {"SV_OutputControlPointID", BuiltInInvocationId, Integer, 1, Hull},
      {"SV_GSInstanceID", BuiltInInvocationId, Integer, 1, Geometry},
      {"SV_DomainLocation", BuiltInTessCoord, Float, 3, Domain},
      {"SV_TessFactor", BuiltInTessLevelOuter, Float, 4, Domain, Hull, 0, array},
      {"SV_InsideTessFactor", BuiltInTessLevelInner, Float, 2, Domain, Hull, 0, array}};
  static constexpr SystemValue builtIns[] = {
      {"PointSize", BuiltInPointSize, Float, 1, between, writers, Vertex | Pixel},
      {"HelperInvocation", BuiltInHelperInvocation, Bool, 1, Pixel},
      {"BaseVertex", BuiltInBaseVertex, Integer, 1, Vertex},
      {"BaseInstance", BuiltInBaseInstance, Integer, 1, Vertex},
      {"DrawIndex", BuiltInDrawIndex, Integer, 1, Vertex | Mesh | Amplification},
      {"DeviceIndex", BuiltInDeviceIndex, Integer, 1, Vertex | readers | groups},
      {"ViewportMaskNV", BuiltInViewportMaskNV, Integer, 1, 0, last, 0, array}};
  // clang-format on
  for (const SystemValue &row :
       isOfVulkan ? llvm::ArrayRef(builtIns) : llvm::ArrayRef(semantics))
    if (name.equals_insensitive(row.name))
      return &row;
  return nullptr;
}

bool SystemValue::isPerVertex() const {
  return llvm::is_contained({BuiltInPosition, BuiltInPointSize,
                             BuiltInClipDistance, BuiltInCullDistance},
                            builtIn);
}

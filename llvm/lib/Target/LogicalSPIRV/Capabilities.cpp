//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The capabilities that types, built-ins and indices need, and the extensions
// that capabilities come with.
//
//===----------------------------------------------------------------------===//

#include "Capabilities.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::spirv;
using namespace spv;

Capabilities spirv::getImageCapabilities(const DataType &Ty) {
  const ImageType &Image = Ty.Texture;
  Capabilities Needs;
  auto Add = [&](Capability IfStorage, Capability IfSampled) {
    Needs.push_back(Image.IsStorage ? IfStorage : IfSampled);
  };
  if (Image.Dim == Dim1D)
    Add(CapabilityImage1D, CapabilitySampled1D);
  if (Image.Dim == DimBuffer)
    Add(CapabilityImageBuffer, CapabilitySampledBuffer);
  if (Image.Dim == DimCube && Image.IsArrayed)
    Add(CapabilityImageCubeArray, CapabilitySampledCubeArray);
  if (Image.Dim == DimSubpassData)
    Needs.push_back(CapabilityInputAttachment);
  if (Image.IsMultisampled && Image.IsStorage)
    Needs.push_back(CapabilityStorageImageMultisample);
  if (Image.IsMultisampled && Image.IsStorage && Image.IsArrayed)
    Needs.push_back(CapabilityImageMSArray);
  if (Ty.Parts[0].Count == 64)
    Needs.push_back(CapabilityInt64ImageEXT);
  if (!is_contained({ImageFormatUnknown, ImageFormatRgba32f, ImageFormatRgba16f,
                     ImageFormatR32f, ImageFormatRgba8, ImageFormatRgba8Snorm,
                     ImageFormatRgba32i, ImageFormatRgba16i, ImageFormatRgba8i,
                     ImageFormatR32i, ImageFormatRgba32ui, ImageFormatRgba16ui,
                     ImageFormatRgba8ui, ImageFormatR32ui, ImageFormatR64i,
                     ImageFormatR64ui},
                    Image.Format))
    Needs.push_back(CapabilityStorageImageExtendedFormats);
  return Needs;
}

Capability spirv::getBuiltInCapability(BuiltIn Kind) {
  switch (Kind) {
  case BuiltInNumSubgroups:
  case BuiltInSubgroupId:
  case BuiltInSubgroupLocalInvocationId:
  case BuiltInSubgroupSize:
    return CapabilityGroupNonUniform;
  case BuiltInSubgroupEqMask:
  case BuiltInSubgroupGeMask:
  case BuiltInSubgroupGtMask:
  case BuiltInSubgroupLeMask:
  case BuiltInSubgroupLtMask:
    return CapabilityGroupNonUniformBallot;
  case BuiltInBaseInstance:
  case BuiltInBaseVertex:
  case BuiltInDrawIndex:
    return CapabilityDrawParameters;
  case BuiltInSampleId:
  case BuiltInSamplePosition:
    return CapabilitySampleRateShading;
  case BuiltInLayer:
  case BuiltInPrimitiveId:
    return CapabilityGeometry;
  case BuiltInViewportIndex:
    return CapabilityMultiViewport;
  case BuiltInViewIndex:
    return CapabilityMultiView;
  case BuiltInClipDistance:
    return CapabilityClipDistance;
  case BuiltInCullDistance:
    return CapabilityCullDistance;
  case BuiltInDeviceIndex:
    return CapabilityDeviceGroup;
  case BuiltInFragStencilRefEXT:
    return CapabilityStencilExportEXT;
  case BuiltInFullyCoveredEXT:
    return CapabilityFragmentFullyCoveredEXT;
  case BuiltInBaryCoordKHR:
  case BuiltInBaryCoordNoPerspKHR:
    return CapabilityFragmentBarycentricKHR;
  case BuiltInShadingRateKHR:
  case BuiltInPrimitiveShadingRateKHR:
    return CapabilityFragmentShadingRateKHR;
  case BuiltInViewportMaskNV:
    return CapabilityShaderViewportMaskNV;
  default:
    return CapabilityShader;
  }
}

Capability spirv::getStorageCapability(StorageClass Class, Word Width) {
  if (Width == 8)
    return Class == StorageClassStorageBuffer
               ? CapabilityStorageBuffer8BitAccess
               : CapabilityShader;
  switch (Class) {
  case StorageClassStorageBuffer:
    return CapabilityStorageBuffer16BitAccess;
  case StorageClassUniform:
    return CapabilityUniformAndStorageBuffer16BitAccess;
  case StorageClassPushConstant:
    return CapabilityStoragePushConstant16;
  case StorageClassInput:
  case StorageClassOutput:
    return CapabilityStorageInputOutput16;
  default:
    return CapabilityShader;
  }
}

Capability spirv::getIndexingCapability(const DataType &Element,
                                        bool IsStorageBuffer,
                                        bool IsNonUniform) {
#define PICK(Kind)                                                             \
  (IsNonUniform ? Capability##Kind##ArrayNonUniformIndexing                    \
                : Capability##Kind##ArrayDynamicIndexing)
  const ImageType &Image = Element.Texture;
  if (!Element.isOpaque())
    return IsStorageBuffer ? PICK(StorageBuffer) : PICK(UniformBuffer);
  if (Image.Dim == DimBuffer)
    return Image.IsStorage ? PICK(StorageTexelBuffer)
                           : PICK(UniformTexelBuffer);
  if (Image.Dim == DimSubpassData)
    return PICK(InputAttachment);
  return Image.IsStorage ? PICK(StorageImage) : PICK(SampledImage);
#undef PICK
}

StringRef spirv::getExtension(Capability Needed, unsigned Minor) {
  static constexpr unsigned Never = -1;
  // A range of capabilities, and the version from which they are in the core.
  static constexpr struct {
    Capability First, Last;
    StringLiteral Name;
    unsigned Core = Never;
  } Extensions[] = {
#define ONLY(Name) Capability##Name, Capability##Name
      {ONLY(DrawParameters), "SPV_KHR_shader_draw_parameters", 3},
      {CapabilityStorageBuffer16BitAccess, CapabilityStorageInputOutput16,
       "SPV_KHR_16bit_storage", 3},
      {ONLY(DeviceGroup), "SPV_KHR_device_group", 3},
      {ONLY(MultiView), "SPV_KHR_multiview", 3},
      {CapabilityDenormPreserve, CapabilityRoundingModeRTZ,
       "SPV_KHR_float_controls", 4},
      {ONLY(StorageBuffer8BitAccess), "SPV_KHR_8bit_storage", 5},
      {CapabilityShaderNonUniform,
       CapabilityStorageTexelBufferArrayNonUniformIndexing,
       "SPV_EXT_descriptor_indexing", 5},
      {ONLY(PhysicalStorageBufferAddresses), "SPV_KHR_physical_storage_buffer",
       5},
      {ONLY(DemoteToHelperInvocation), "SPV_EXT_demote_to_helper_invocation",
       6},
      {ONLY(FragmentShadingRateKHR), "SPV_KHR_fragment_shading_rate"},
      {ONLY(SampleMaskPostDepthCoverage), "SPV_KHR_post_depth_coverage"},
      {ONLY(RayQueryKHR), "SPV_KHR_ray_query"},
      {ONLY(RayTracingKHR), "SPV_KHR_ray_tracing"},
      {ONLY(StencilExportEXT), "SPV_EXT_shader_stencil_export"},
      {ONLY(Int64ImageEXT), "SPV_EXT_shader_image_int64"},
      {ONLY(ShaderClockKHR), "SPV_KHR_shader_clock"},
      {ONLY(ShaderViewportIndexLayerEXT),
       "SPV_EXT_shader_viewport_index_layer"},
      {ONLY(ShaderViewportMaskNV), "SPV_NV_viewport_array2"},
      {ONLY(FragmentFullyCoveredEXT), "SPV_EXT_fragment_fully_covered"},
      {ONLY(MeshShadingEXT), "SPV_EXT_mesh_shader"},
      {ONLY(FragmentBarycentricKHR), "SPV_KHR_fragment_shader_barycentric"},
      {ONLY(GroupNonUniformPartitionedNV),
       "SPV_NV_shader_subgroup_partitioned"},
      {ONLY(ComputeDerivativeGroupQuadsNV),
       "SPV_NV_compute_shader_derivatives"},
      {ONLY(ComputeDerivativeGroupLinearNV),
       "SPV_NV_compute_shader_derivatives"},
      {ONLY(FragmentShaderSampleInterlockEXT),
       "SPV_EXT_fragment_shader_interlock"},
      {ONLY(FragmentShaderShadingRateInterlockEXT),
       "SPV_EXT_fragment_shader_interlock"},
      {ONLY(FragmentShaderPixelInterlockEXT),
       "SPV_EXT_fragment_shader_interlock"},
#undef ONLY
  };
  for (const auto &Row : Extensions)
    if (Needed >= Row.First && Needed <= Row.Last && Minor < Row.Core)
      return Row.Name;
  return {};
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The tables that lead from SPIR-V's capabilities and extensions to Vulkan's
// features and extensions.
//
//===----------------------------------------------------------------------===//

#include "Features.h"
#include "Device.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace strut;

namespace {

/// One way to have a capability: a field of a structure has a bit set.
struct Requirement {
  uint32_t Capability;
  const char *Name;
  VkStructureType Structure;
  size_t Offset;
  uint32_t Bit = VK_TRUE;
};

struct Extension {
  /// The first is empty if only the host needs it.
  const char *SPIRV, *Vulkan;
  /// Of its features, if it has any, and of the properties that matter.
  VkStructureType Structure = {}, Properties = {};
};

} // namespace

#define TYPE(NAME) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##NAME

// These are newer than Debian's headers.
static constexpr auto ReconvergenceFeatures = VkStructureType(1000434000);
static constexpr auto QuadControlFeatures = VkStructureType(1000235000);
static constexpr uint32_t QuadControlCapability = 5087;

/// Every Vulkan 1.3 device has these, or decides for each format.
static constexpr spv::Capability CoreCapabilities[] = {
    spv::CapabilityMatrix,
    spv::CapabilityShader,
    spv::CapabilityInputAttachment,
    spv::CapabilitySampled1D,
    spv::CapabilityImage1D,
    spv::CapabilitySampledBuffer,
    spv::CapabilityImageBuffer,
    spv::CapabilityImageQuery,
    spv::CapabilityDerivativeControl,
    spv::CapabilityStorageImageExtendedFormats,
    spv::CapabilityStorageImageReadWithoutFormat,
    spv::CapabilityStorageImageWriteWithoutFormat,
    spv::CapabilityDeviceGroup,
    spv::CapabilityShaderNonUniform,
    spv::CapabilityDemoteToHelperInvocation,
    spv::CapabilityDotProduct,
    spv::CapabilityDotProductInputAll,
    spv::CapabilityDotProductInput4x8Bit,
    spv::CapabilityDotProductInput4x8BitPacked};

#define ROW(CAPABILITY, KIND, STRUCT, FIELD)                                   \
  {spv::Capability##CAPABILITY, #FIELD, TYPE(KIND),                            \
   offsetof(VkPhysicalDevice##STRUCT, FIELD)}
#define V10(CAPABILITY, FIELD)                                                 \
  {spv::Capability##CAPABILITY, #FIELD, TYPE(FEATURES_2),                      \
   offsetof(VkPhysicalDeviceFeatures2, features.FIELD)}
#define V11(CAPABILITY, FIELD)                                                 \
  ROW(CAPABILITY, VULKAN_1_1_FEATURES, Vulkan11Features, FIELD)
#define V12(CAPABILITY, FIELD)                                                 \
  ROW(CAPABILITY, VULKAN_1_2_FEATURES, Vulkan12Features, FIELD)
#define FLOATS(CAPABILITY)                                                     \
  ROW(CAPABILITY, VULKAN_1_2_PROPERTIES, Vulkan12Properties,                   \
      shader##CAPABILITY##Float32)
#define WAVES(CAPABILITY, BIT)                                                 \
  {spv::CapabilityGroupNonUniform##CAPABILITY,                                 \
   "VK_SUBGROUP_FEATURE_" #BIT "_BIT", TYPE(VULKAN_1_1_PROPERTIES),            \
   offsetof(VkPhysicalDeviceVulkan11Properties, subgroupSupportedOperations),  \
   VK_SUBGROUP_FEATURE_##BIT##_BIT}
#define ATOMICS(CAPABILITY, FIELD)                                             \
  ROW(CAPABILITY, SHADER_ATOMIC_FLOAT_FEATURES_EXT,                            \
      ShaderAtomicFloatFeaturesEXT, FIELD)
#define ATOMICS2(CAPABILITY, FIELD)                                            \
  ROW(CAPABILITY, SHADER_ATOMIC_FLOAT_2_FEATURES_EXT,                          \
      ShaderAtomicFloat2FeaturesEXT, FIELD)
#define INTERLOCK(KIND)                                                        \
  ROW(FragmentShader##KIND##InterlockEXT,                                      \
      FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT,                                  \
      FragmentShaderInterlockFeaturesEXT, fragmentShader##KIND##Interlock)
#define DERIVATIVES(KIND)                                                      \
  ROW(ComputeDerivativeGroup##KIND##NV,                                        \
      COMPUTE_SHADER_DERIVATIVES_FEATURES_NV,                                  \
      ComputeShaderDerivativesFeaturesNV, computeDerivativeGroup##KIND)

static constexpr Requirement Requirements[] = {
    V10(Geometry, geometryShader),
    V10(Tessellation, tessellationShader),
    V10(GeometryPointSize, shaderTessellationAndGeometryPointSize),
    V10(TessellationPointSize, shaderTessellationAndGeometryPointSize),
    V10(Float64, shaderFloat64),
    V10(Int64, shaderInt64),
    V10(Int16, shaderInt16),
    V10(ImageGatherExtended, shaderImageGatherExtended),
    V10(StorageImageMultisample, shaderStorageImageMultisample),
    V10(ImageMSArray, shaderStorageImageMultisample),
    V10(UniformBufferArrayDynamicIndexing,
        shaderUniformBufferArrayDynamicIndexing),
    V10(SampledImageArrayDynamicIndexing,
        shaderSampledImageArrayDynamicIndexing),
    V10(StorageBufferArrayDynamicIndexing,
        shaderStorageBufferArrayDynamicIndexing),
    V10(StorageImageArrayDynamicIndexing,
        shaderStorageImageArrayDynamicIndexing),
    V10(ClipDistance, shaderClipDistance),
    V10(CullDistance, shaderCullDistance),
    V10(ImageCubeArray, imageCubeArray),
    V10(SampledCubeArray, imageCubeArray),
    V10(SampleRateShading, sampleRateShading),
    V10(InterpolationFunction, sampleRateShading),
    V10(SparseResidency, shaderResourceResidency),
    V10(MinLod, shaderResourceMinLod),
    V10(MultiViewport, multiViewport),
    V11(DrawParameters, shaderDrawParameters),
    V11(MultiView, multiview),
    V11(VariablePointersStorageBuffer, variablePointersStorageBuffer),
    V11(VariablePointers, variablePointers),
    V11(StorageBuffer16BitAccess, storageBuffer16BitAccess),
    V11(UniformAndStorageBuffer16BitAccess, uniformAndStorageBuffer16BitAccess),
    V11(StoragePushConstant16, storagePushConstant16),
    V11(StorageInputOutput16, storageInputOutput16),
    V12(Float16, shaderFloat16),
    V12(Int8, shaderInt8),
    V12(Int64Atomics, shaderBufferInt64Atomics),
    V12(Int64Atomics, shaderSharedInt64Atomics),
    V12(StorageBuffer8BitAccess, storageBuffer8BitAccess),
    V12(UniformAndStorageBuffer8BitAccess, uniformAndStorageBuffer8BitAccess),
    V12(StoragePushConstant8, storagePushConstant8),
    V12(ShaderLayer, shaderOutputLayer),
    V12(ShaderViewportIndex, shaderOutputViewportIndex),
    V12(ShaderViewportIndexLayerEXT, shaderOutputLayer),
    V12(VulkanMemoryModel, vulkanMemoryModel),
    V12(VulkanMemoryModelDeviceScope, vulkanMemoryModelDeviceScope),
    V12(PhysicalStorageBufferAddresses, bufferDeviceAddress),
    V12(RuntimeDescriptorArray, runtimeDescriptorArray),
#define INDEXING(KIND) V12(KIND##Indexing, shader##KIND##Indexing)
    INDEXING(InputAttachmentArrayDynamic),
    INDEXING(UniformTexelBufferArrayDynamic),
    INDEXING(StorageTexelBufferArrayDynamic),
    INDEXING(UniformBufferArrayNonUniform),
    INDEXING(SampledImageArrayNonUniform),
    INDEXING(StorageBufferArrayNonUniform),
    INDEXING(StorageImageArrayNonUniform),
    INDEXING(InputAttachmentArrayNonUniform),
    INDEXING(UniformTexelBufferArrayNonUniform),
    INDEXING(StorageTexelBufferArrayNonUniform),
    FLOATS(DenormPreserve),
    FLOATS(DenormFlushToZero),
    FLOATS(SignedZeroInfNanPreserve),
    FLOATS(RoundingModeRTE),
    FLOATS(RoundingModeRTZ),
    WAVES(, BASIC),
    WAVES(Vote, VOTE),
    WAVES(Arithmetic, ARITHMETIC),
    WAVES(Ballot, BALLOT),
    WAVES(Shuffle, SHUFFLE),
    WAVES(ShuffleRelative, SHUFFLE_RELATIVE),
    WAVES(Clustered, CLUSTERED),
    WAVES(Quad, QUAD),
    ATOMICS(AtomicFloat32AddEXT, shaderBufferFloat32AtomicAdd),
    ATOMICS(AtomicFloat64AddEXT, shaderBufferFloat64AtomicAdd),
    ATOMICS2(AtomicFloat32MinMaxEXT, shaderBufferFloat32AtomicMinMax),
    ATOMICS2(AtomicFloat64MinMaxEXT, shaderBufferFloat64AtomicMinMax),
    INTERLOCK(Sample),
    INTERLOCK(Pixel),
    INTERLOCK(ShadingRate),
    DERIVATIVES(Quads),
    DERIVATIVES(Linear),
    ROW(Int64ImageEXT, SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT,
        ShaderImageAtomicInt64FeaturesEXT, shaderImageInt64Atomics),
    ROW(FragmentBarycentricKHR, FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR,
        FragmentShaderBarycentricFeaturesKHR, fragmentShaderBarycentric),
    ROW(FragmentShadingRateKHR, FRAGMENT_SHADING_RATE_FEATURES_KHR,
        FragmentShadingRateFeaturesKHR, pipelineFragmentShadingRate),
    ROW(ShaderClockKHR, SHADER_CLOCK_FEATURES_KHR, ShaderClockFeaturesKHR,
        shaderSubgroupClock),
    ROW(MeshShadingEXT, MESH_SHADER_FEATURES_EXT, MeshShaderFeaturesEXT,
        meshShader),
    ROW(RayQueryKHR, RAY_QUERY_FEATURES_KHR, RayQueryFeaturesKHR, rayQuery),
    ROW(RayTracingKHR, RAY_TRACING_PIPELINE_FEATURES_KHR,
        RayTracingPipelineFeaturesKHR, rayTracingPipeline),
    ROW(RayTraversalPrimitiveCullingKHR, RAY_TRACING_PIPELINE_FEATURES_KHR,
        RayTracingPipelineFeaturesKHR, rayTraversalPrimitiveCulling),
    {QuadControlCapability, "shaderQuadControl", QuadControlFeatures,
     sizeof(VkBaseOutStructure)},
};

/// These come with their extensions, and have no feature.
static constexpr spv::Capability ExtensionCapabilities[] = {
    spv::CapabilityStencilExportEXT,
    spv::CapabilitySampleMaskPostDepthCoverage,
    spv::CapabilityFragmentFullyCoveredEXT,
    spv::CapabilityGroupNonUniformPartitionedNV,
    spv::CapabilitySubgroupBallotKHR,
    spv::CapabilitySubgroupVoteKHR};

/// These are part of Vulkan 1.3, or are notes that mean nothing to a driver.
static constexpr StringRef CoreExtensions[] = {
    "SPV_KHR_16bit_storage",
    "SPV_KHR_8bit_storage",
    "SPV_KHR_device_group",
    "SPV_KHR_float_controls",
    "SPV_KHR_integer_dot_product",
    "SPV_KHR_multiview",
    "SPV_KHR_no_integer_wrap_decoration",
    "SPV_KHR_non_semantic_info",
    "SPV_KHR_physical_storage_buffer",
    "SPV_KHR_shader_draw_parameters",
    "SPV_KHR_storage_buffer_storage_class",
    "SPV_KHR_terminate_invocation",
    "SPV_KHR_variable_pointers",
    "SPV_KHR_vulkan_memory_model",
    "SPV_EXT_demote_to_helper_invocation",
    "SPV_EXT_descriptor_indexing",
    "SPV_EXT_physical_storage_buffer",
    "SPV_EXT_shader_viewport_index_layer",
    "SPV_GOOGLE_decorate_string",
    "SPV_GOOGLE_hlsl_functionality1",
    "SPV_GOOGLE_user_type"};

static constexpr Extension DeviceExtensions[] = {
    {"", "VK_EXT_mutable_descriptor_type",
     TYPE(MUTABLE_DESCRIPTOR_TYPE_FEATURES_EXT)},
    {"", "VK_KHR_acceleration_structure",
     TYPE(ACCELERATION_STRUCTURE_FEATURES_KHR),
     TYPE(ACCELERATION_STRUCTURE_PROPERTIES_KHR)},
    {"", "VK_KHR_deferred_host_operations"},
    {"SPV_EXT_fragment_fully_covered", "VK_EXT_conservative_rasterization"},
    {"SPV_EXT_fragment_shader_interlock", "VK_EXT_fragment_shader_interlock",
     TYPE(FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT)},
    {"SPV_EXT_mesh_shader", "VK_EXT_mesh_shader",
     TYPE(MESH_SHADER_FEATURES_EXT), TYPE(MESH_SHADER_PROPERTIES_EXT)},
    {"SPV_EXT_shader_atomic_float_add", "VK_EXT_shader_atomic_float",
     TYPE(SHADER_ATOMIC_FLOAT_FEATURES_EXT)},
    {"SPV_EXT_shader_atomic_float_min_max", "VK_EXT_shader_atomic_float2",
     TYPE(SHADER_ATOMIC_FLOAT_2_FEATURES_EXT)},
    {"SPV_EXT_shader_image_int64", "VK_EXT_shader_image_atomic_int64",
     TYPE(SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT)},
    {"SPV_EXT_shader_stencil_export", "VK_EXT_shader_stencil_export"},
    {"SPV_KHR_compute_shader_derivatives", "VK_KHR_compute_shader_derivatives",
     TYPE(COMPUTE_SHADER_DERIVATIVES_FEATURES_NV)},
    {"SPV_KHR_fragment_shader_barycentric",
     "VK_KHR_fragment_shader_barycentric",
     TYPE(FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR)},
    {"SPV_KHR_fragment_shading_rate", "VK_KHR_fragment_shading_rate",
     TYPE(FRAGMENT_SHADING_RATE_FEATURES_KHR)},
    {"SPV_KHR_maximal_reconvergence", "VK_KHR_shader_maximal_reconvergence",
     ReconvergenceFeatures},
    {"SPV_KHR_post_depth_coverage", "VK_EXT_post_depth_coverage"},
    {"SPV_KHR_quad_control", "VK_KHR_shader_quad_control", QuadControlFeatures},
    {"SPV_KHR_ray_query", "VK_KHR_ray_query", TYPE(RAY_QUERY_FEATURES_KHR)},
    {"SPV_KHR_ray_tracing", "VK_KHR_ray_tracing_pipeline",
     TYPE(RAY_TRACING_PIPELINE_FEATURES_KHR),
     TYPE(RAY_TRACING_PIPELINE_PROPERTIES_KHR)},
    {"SPV_KHR_shader_ballot", "VK_EXT_shader_subgroup_ballot"},
    {"SPV_KHR_shader_clock", "VK_KHR_shader_clock",
     TYPE(SHADER_CLOCK_FEATURES_KHR)},
    {"SPV_KHR_subgroup_uniform_control_flow",
     "VK_KHR_shader_subgroup_uniform_control_flow",
     TYPE(SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR)},
    {"SPV_KHR_subgroup_vote", "VK_EXT_shader_subgroup_vote"},
    {"SPV_NV_compute_shader_derivatives", "VK_NV_compute_shader_derivatives",
     TYPE(COMPUTE_SHADER_DERIVATIVES_FEATURES_NV)},
    {"SPV_NV_shader_subgroup_partitioned", "VK_NV_shader_subgroup_partitioned"},
};

/// Puts a structure of \p Type in the chain that starts at \p Head.
void Features::append(VkStructureType Type, VkStructureType Head) {
  if (Structures.count(Type))
    return;
  VkBaseOutStructure &First = Structures[Head].Header;
  First.sType = Head;
  Structures[Type].Header = {Type, First.pNext};
  First.pNext = &Structures[Type].Header;
}

Features::Features(VkPhysicalDevice Physical) {
  for (VkStructureType Type :
       {TYPE(VULKAN_1_1_FEATURES), TYPE(VULKAN_1_2_FEATURES),
        TYPE(VULKAN_1_3_FEATURES)})
    append(Type, TYPE(FEATURES_2));
  for (VkStructureType Type :
       {TYPE(VULKAN_1_1_PROPERTIES), TYPE(VULKAN_1_2_PROPERTIES)})
    append(Type, TYPE(PROPERTIES_2));

  auto Offered = listAll<VkExtensionProperties>(
      vkEnumerateDeviceExtensionProperties, Physical, nullptr);
  for (const Extension &E : DeviceExtensions) {
    if (none_of(Offered, [&](const VkExtensionProperties &Offer) {
          return StringRef(Offer.extensionName) == E.Vulkan;
        }))
      continue;
    Extensions.push_back(E.Vulkan);
    if (E.Structure)
      append(E.Structure, TYPE(FEATURES_2));
    if (E.Properties)
      append(E.Properties, TYPE(PROPERTIES_2));
  }
  static_assert(sizeof(VkPhysicalDeviceProperties2) <= sizeof(Structure));
  vkGetPhysicalDeviceFeatures2(Physical,
                               reinterpret_cast<VkPhysicalDeviceFeatures2 *>(
                                   &Structures[TYPE(FEATURES_2)]));
  vkGetPhysicalDeviceProperties2(
      Physical, reinterpret_cast<VkPhysicalDeviceProperties2 *>(
                    &Structures[TYPE(PROPERTIES_2)]));
}

void Features::enable(VkDeviceCreateInfo &Info) const {
  Info.pNext = &Structures.at(TYPE(FEATURES_2));
  Info.enabledExtensionCount = Extensions.size();
  Info.ppEnabledExtensionNames = Extensions.data();
}

uint32_t Features::read(VkStructureType Type, size_t Offset) const {
  auto Found = Structures.find(Type);
  if (Found == Structures.end())
    return 0;
  return Found->second.Fields[(Offset - sizeof(VkBaseOutStructure)) / 4];
}

static Error lacks(const Twine &Name) {
  return createStringError("the shader needs " + Name +
                           ", which the device lacks");
}

/// Debian's lavapipe indexes arrays of descriptors without claiming to.
static bool isAboutDescriptorArrays(uint32_t Capability) {
  return Capability >= spv::CapabilityRuntimeDescriptorArray &&
         Capability <= spv::CapabilityStorageTexelBufferArrayNonUniformIndexing;
}

Error Features::checkCapability(uint32_t Capability, const Shader &S) const {
  auto IsIt = [&](spv::Capability Known) {
    return uint32_t(Known) == Capability;
  };
  if (any_of(CoreCapabilities, IsIt) || any_of(ExtensionCapabilities, IsIt))
    return Error::success();
  if (IsIt(spv::CapabilityGroupNonUniform) &&
      !(S.Stage & read(TYPE(VULKAN_1_1_PROPERTIES),
                       offsetof(VkPhysicalDeviceVulkan11Properties,
                                subgroupSupportedStages))))
    return lacks("wave operations in its stage");

  const char *Missing = nullptr;
  for (const Requirement &R : Requirements) {
    if (R.Capability != Capability)
      continue;
    if (read(R.Structure, R.Offset) & R.Bit)
      return Error::success();
    Missing = R.Name;
  }
  if (!Missing)
    return createStringError("capability " + Twine(Capability) +
                             " is not supported");
  if (!isAboutDescriptorArrays(Capability))
    return lacks(Missing);
  WithColor::warning(errs(), "run-shader") << toString(lacks(Missing)) << '\n';
  return Error::success();
}

Error Features::checkExtension(StringRef Name) const {
  if (is_contained(CoreExtensions, Name))
    return Error::success();
  for (const Extension &E : DeviceExtensions)
    if (!Name.empty() && Name == E.SPIRV)
      return is_contained(Extensions, StringRef(E.Vulkan)) ? Error::success()
                                                           : lacks(E.Vulkan);
  return createStringError("the extension " + Name + " is not supported");
}

Error Features::check(const Shader &S) const {
  // An extension comes first, because its name says more than a number.
  for (Instruction I : S.Module->getInstructions())
    if (I.Op == spv::OpExtension)
      if (Error Failure = checkExtension(I.getString(0)))
        return Failure;
  for (Instruction I : S.Module->getInstructions())
    if (I.Op == spv::OpCapability)
      if (Error Failure = checkCapability(I.Operands[0], S))
        return Failure;

  auto Core = get<VkPhysicalDeviceFeatures2>(TYPE(FEATURES_2)).features;
  if (none_of(S.Bindings, [](const Binding &B) { return B.Writers; }))
    return Error::success();
  if (S.Stage <= VK_SHADER_STAGE_GEOMETRY_BIT &&
      !Core.vertexPipelineStoresAndAtomics)
    return lacks("vertexPipelineStoresAndAtomics");
  if (S.Stage == VK_SHADER_STAGE_FRAGMENT_BIT && !Core.fragmentStoresAndAtomics)
    return lacks("fragmentStoresAndAtomics");
  return Error::success();
}

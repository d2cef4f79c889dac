//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Holds a job against the limits and the formats of a device. A driver does
// not, and may crash.
//
//===----------------------------------------------------------------------===//

#include "Device.h"
#include "Job.h"

using namespace llvm;
using namespace strut;

/// Vulkan sets no limit, but a driver makes a table of all numbers up to the
/// highest, and Mesa counts its rows in 16 bits.
static constexpr uint32_t MaxBindingNumber = 65534;

namespace {

/// Remembers the first thing that does not fit.
class Checker {
public:
  Checker(const Job &J, const Device &D) : J(J), D(D), Limits(D.Limits) {}
  Error run();

private:
  void require(bool Holds, const Twine &Message) {
    if (!Holds && Fault.empty())
      Fault = Message.str();
  }
  void limit(const Twine &What, uint64_t Needed, uint64_t Allowed) {
    require(Needed <= Allowed, "too many " + What + ": " + Twine(Needed) +
                                   ", but the device allows " + Twine(Allowed));
  }
  VkFormatProperties getSupport(Format F) const;

  void checkGrid(const Twine &What, std::array<uint32_t, 3> Counts,
                 ArrayRef<uint32_t> Allowed, const Twine &Whole,
                 uint64_t AllowedInAll);
  void checkDispatch();
  void checkTrace();
  void checkVertices();
  void checkMeshes();
  void checkDraw();
  void checkDescriptors();
  void checkBuffer(const Binding &B);
  void checkImage(const Twine &Name, const ImageShape &Shape,
                  VkImageUsageFlags Usage);
  void checkBinding(const Binding &B);

  const Job &J;
  const Device &D;
  const VkPhysicalDeviceLimits &Limits;
  uint64_t Words = J.MemoryWords;
  std::string Fault;
};

} // namespace

VkFormatProperties Checker::getSupport(Format F) const {
  VkFormatProperties Support;
  vkGetPhysicalDeviceFormatProperties(D.Physical, F.Id, &Support);
  return Support;
}

void Checker::checkGrid(const Twine &What, std::array<uint32_t, 3> Counts,
                        ArrayRef<uint32_t> Allowed, const Twine &Whole,
                        uint64_t AllowedInAll) {
  uint64_t Product = 1;
  for (unsigned I = 0; I < 3; ++I) {
    limit(What + " along " + Twine("xyz"[I]), Counts[I], Allowed[I]);
    Product = SaturatingMultiply<uint64_t>(Product, Counts[I]);
  }
  limit(What + " in " + Whole, Product, AllowedInAll);
}

void Checker::checkDispatch() {
  const Shader &S = J.Shaders[0];
  checkGrid("groups", J.Groups, Limits.maxComputeWorkGroupCount, "all",
            UINT64_MAX);
  checkGrid("threads", S.GroupSize, Limits.maxComputeWorkGroupSize, "a group",
            Limits.maxComputeWorkGroupInvocations);
  limit("bytes of shared memory", S.SharedBytes,
        Limits.maxComputeSharedMemorySize);
}

void Checker::checkTrace() {
  auto Facts = DEVICE_FACTS(D, RayTracingPipelinePropertiesKHR,
                            RAY_TRACING_PIPELINE_PROPERTIES_KHR);
  uint32_t Rays[3];
  for (unsigned I = 0; I < 3; ++I)
    Rays[I] = SaturatingMultiply(Limits.maxComputeWorkGroupCount[I],
                                 Limits.maxComputeWorkGroupSize[I]);
  checkGrid("rays", J.Groups, Rays, "all", Facts.maxRayDispatchInvocationCount);
  limit("bytes in a shader record", J.getRecordBytes(),
        Facts.maxShaderGroupStride - Facts.shaderGroupHandleSize);
}

static uint64_t countLocations(const Interface &Slots) {
  return Slots.empty() ? 0 : uint64_t(Slots.rbegin()->first) + 1;
}

void Checker::checkVertices() {
  auto CheckLocations = [&](const Shader &S, uint32_t In, uint32_t Out) {
    limit(S.StageName + " inputs", countLocations(S.Inputs), In / 4);
    limit(S.StageName + " outputs", countLocations(S.Outputs), Out / 4);
  };
  CheckLocations(J.Shaders[0], 4 * Limits.maxVertexInputAttributes,
                 Limits.maxVertexOutputComponents);
  limit("vertex buffers", J.Attributes.size(), Limits.maxVertexInputBindings);

  if (J.Topology == VK_PRIMITIVE_TOPOLOGY_PATCH_LIST) {
    const Shader &Hull = J.Shaders[1], &Domain = J.Shaders[2];
    limit("vertices in a patch",
          std::max(J.PrimitiveVertices,
                   Hull.getMode(spv::ExecutionModeOutputVertices).value_or(0)),
          Limits.maxTessellationPatchSize);
    CheckLocations(Hull, Limits.maxTessellationControlPerVertexInputComponents,
                   Limits.maxTessellationControlPerVertexOutputComponents);
    CheckLocations(Domain, Limits.maxTessellationEvaluationInputComponents,
                   Limits.maxTessellationEvaluationOutputComponents);
  }
  if (const Shader *S = J.find(VK_SHADER_STAGE_GEOMETRY_BIT)) {
    CheckLocations(*S, Limits.maxGeometryInputComponents,
                   Limits.maxGeometryOutputComponents);
    limit("vertices from the geometry shader",
          S->getMode(spv::ExecutionModeOutputVertices).value_or(0),
          Limits.maxGeometryOutputVertices);
    limit("instances of the geometry shader",
          S->getMode(spv::ExecutionModeInvocations).value_or(1),
          Limits.maxGeometryShaderInvocations);
  }
}

void Checker::checkMeshes() {
  auto Facts =
      DEVICE_FACTS(D, MeshShaderPropertiesEXT, MESH_SHADER_PROPERTIES_EXT);
  if (const Shader *S = J.find(VK_SHADER_STAGE_TASK_BIT_EXT)) {
    require(DEVICE_FACTS(D, MeshShaderFeaturesEXT, MESH_SHADER_FEATURES_EXT)
                .taskShader,
            "the device lacks taskShader");
    checkGrid("groups", J.Groups, Facts.maxTaskWorkGroupCount, "all",
              Facts.maxTaskWorkGroupTotalCount);
    checkGrid("threads", S->GroupSize, Facts.maxTaskWorkGroupSize, "a group",
              Facts.maxTaskWorkGroupInvocations);
    limit("bytes of shared memory", S->SharedBytes,
          Facts.maxTaskSharedMemorySize);
    limit("bytes in the payload", S->PayloadBytes, Facts.maxTaskPayloadSize);
  } else {
    checkGrid("groups", J.Groups, Facts.maxMeshWorkGroupCount, "all",
              Facts.maxMeshWorkGroupTotalCount);
  }
  const Shader &S = *J.find(VK_SHADER_STAGE_MESH_BIT_EXT);
  checkGrid("threads", S.GroupSize, Facts.maxMeshWorkGroupSize, "a group",
            Facts.maxMeshWorkGroupInvocations);
  limit("bytes of shared memory", S.SharedBytes, Facts.maxMeshSharedMemorySize);
  limit("mesh outputs", countLocations(S.Outputs),
        Facts.maxMeshOutputComponents / 4);
  limit("vertices in a mesh",
        S.getMode(spv::ExecutionModeOutputVertices).value_or(0),
        Facts.maxMeshOutputVertices);
  limit("primitives in a mesh",
        S.getMode(spv::ExecutionModeOutputPrimitivesEXT).value_or(0),
        Facts.maxMeshOutputPrimitives);
}

void Checker::checkDraw() {
  const Shader &Pixel = J.Shaders.back();
  require(D.CanDraw, "the device cannot draw");
  if (J.isMeshDraw())
    checkMeshes();
  else
    checkVertices();
  limit("pixel inputs", countLocations(Pixel.Inputs),
        Limits.maxFragmentInputComponents / 4);
  limit("targets", countLocations(Pixel.Outputs),
        std::min(Limits.maxColorAttachments,
                 Limits.maxFragmentOutputAttachments));
  limit("columns in the target", J.TargetSize.width,
        Limits.maxFramebufferWidth);
  limit("rows in the target", J.TargetSize.height, Limits.maxFramebufferHeight);

  for (const Channel &Input : make_second_range(J.Attributes))
    Words += uint64_t(Input.IsPerInstance ? J.Instances : J.Vertices) *
             Input.Element.getWords();
  for (const auto &[Location, Target] : J.Targets) {
    checkImage("target " + Twine(Location), J.getShape(Target),
               VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    Words += J.getShape(Target).countWords();
  }
  checkImage("the depth buffer", J.getShape(J.Depth),
             VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
  Words += J.getShape(J.Depth).countWords();
}

void Checker::checkDescriptors() {
  auto Scenes = DEVICE_FACTS(D, AccelerationStructurePropertiesKHR,
                             ACCELERATION_STRUCTURE_PROPERTIES_KHR);
  struct Class {
    StringRef Name;
    SmallVector<VkDescriptorType> Types;
    uint32_t InStage, InAll;
  } Classes[] = {
      {"samplers",
       {VK_DESCRIPTOR_TYPE_SAMPLER, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
       Limits.maxPerStageDescriptorSamplers,
       std::min(Limits.maxDescriptorSetSamplers,
                Limits.maxSamplerAllocationCount)},
      {"constant buffers",
       {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
       Limits.maxPerStageDescriptorUniformBuffers,
       Limits.maxDescriptorSetUniformBuffers},
      {"storage buffers",
       {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
       Limits.maxPerStageDescriptorStorageBuffers,
       Limits.maxDescriptorSetStorageBuffers},
      {"read-only images and typed buffers",
       {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
        VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER},
       Limits.maxPerStageDescriptorSampledImages,
       Limits.maxDescriptorSetSampledImages},
      {"writable images and typed buffers",
       {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
        VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER},
       Limits.maxPerStageDescriptorStorageImages,
       Limits.maxDescriptorSetStorageImages},
      {"subpass inputs",
       {VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT},
       Limits.maxPerStageDescriptorInputAttachments,
       Limits.maxDescriptorSetInputAttachments},
      {"acceleration structures",
       {VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR},
       Scenes.maxPerStageDescriptorAccelerationStructures,
       Scenes.maxDescriptorSetAccelerationStructures}};

  auto Count = [&](VkShaderStageFlags Stages,
                   function_ref<bool(VkDescriptorType)> Matches) {
    uint64_t Sum = 0;
    for (const Binding &B : J.Bindings)
      if (B.Stages & Stages && Matches(B.Type))
        Sum += B.Count;
    return Sum;
  };
  for (const Class &C : Classes) {
    auto Matches = [&](VkDescriptorType Type) {
      return is_contained(C.Types, Type);
    };
    for (const Shader &S : J.Shaders)
      limit(C.Name, Count(S.Stage, Matches), C.InStage);
    limit(C.Name, Count(VK_SHADER_STAGE_ALL, Matches), C.InAll);
  }
  for (const Shader &S : J.Shaders)
    limit("resources",
          Count(S.Stage,
                [](VkDescriptorType Type) {
                  return Type != VK_DESCRIPTOR_TYPE_SAMPLER;
                }),
          Limits.maxPerStageResources);
}

void Checker::checkBuffer(const Binding &B) {
  std::string Bytes = "bytes in " + B.getName();
  // A larger constant buffer is bound only in part.
  if (B.Type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER)
    return limit(Bytes, B.DeclaredBytes, Limits.maxUniformBufferRange);
  if (B.Type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
    return limit(Bytes, std::max(B.DeclaredBytes, 4 * B.Words),
                 Limits.maxStorageBufferRange);

  limit("elements in " + B.getName(), 4 * B.Words / B.Shape.Texel.getBytes(),
        Limits.maxTexelBufferElements);
  require(getSupport(B.Shape.Texel).bufferFeatures &
              (B.Type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                   ? VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT
                   : VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT),
          "the device lacks the format of " + B.getName());
}

void Checker::checkImage(const Twine &Name, const ImageShape &Shape,
                         VkImageUsageFlags Usage) {
  VkImageCreateInfo Info = Shape.describe(Usage);
  VkImageFormatProperties Most = {};
  require(vkGetPhysicalDeviceImageFormatProperties(
              D.Physical, Info.format, Info.imageType, Info.tiling, Info.usage,
              Info.flags, &Most) == VK_SUCCESS &&
              Most.sampleCounts & Info.samples,
          "the device lacks the format of " + Name);
  limit("columns in " + Name, Shape.Extent.width, Most.maxExtent.width);
  limit("rows in " + Name, Shape.Extent.height, Most.maxExtent.height);
  limit("slices in " + Name, Shape.Extent.depth, Most.maxExtent.depth);
  limit("layers in " + Name, Shape.Layers, Most.maxArrayLayers);
  limit("levels in " + Name, Shape.Levels, Most.maxMipLevels);
  limit("bytes in " + Name,
        Shape.countWords() / Shape.Texel.getWords() * Shape.Texel.getBytes(),
        Most.maxResourceSize);
  if (Shape.Samples == 1)
    return;
  // Its texels pass through a typed buffer.
  limit("samples in " + Name, Shape.countTexels(0),
        Limits.maxTexelBufferElements);
  require(Shape.Texel.Bits[0] <= 32,
          Name + " has samples of 64 bits, which are not supported");
}

void Checker::checkBinding(const Binding &B) {
  limit("descriptor sets", uint64_t(B.Set) + 1, Limits.maxBoundDescriptorSets);
  require(B.Number <= MaxBindingNumber, B.getName() +
                                            " is above the highest number, " +
                                            Twine(MaxBindingNumber));
  require(!B.First || DEVICE_FACTS(D, MutableDescriptorTypeFeaturesEXT,
                                   MUTABLE_DESCRIPTOR_TYPE_FEATURES_EXT)
                          .mutableDescriptorType,
          "the heap at " + B.getName() +
              " needs mutableDescriptorType, which the device lacks");
  Words = SaturatingMultiplyAdd<uint64_t>(B.Count, B.Words, Words);
  if (B.hasBuffer())
    checkBuffer(B);
  if (B.hasImage())
    checkImage(B.getName(), B.Shape, B.getImageUsage());

  if (B.Type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT) {
    require(B.Stages == VK_SHADER_STAGE_FRAGMENT_BIT,
            B.getName() + " is a subpass input outside a pixel shader");
    limit("subpass inputs", uint64_t(B.Attachment) + B.Count,
          Limits.maxPerStageDescriptorInputAttachments);
  }
  bool MayBeFiltered = B.getImageUsage() == VK_IMAGE_USAGE_SAMPLED_BIT &&
                       !B.Shape.Texel.isInteger() && !B.ComparesDepth &&
                       any_of(J.Bindings, [](const Binding &Other) {
                         return Other.Sampler.magFilter == VK_FILTER_LINEAR;
                       });
  if (MayBeFiltered)
    require(getSupport(B.Shape.Texel).optimalTilingFeatures &
                VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT,
            "the device cannot filter " + B.getName());
}

Error Checker::run() {
  if (J.isDraw())
    checkDraw();
  else if (J.isTrace())
    checkTrace();
  else
    checkDispatch();
  limit("bytes of push constants", J.PushBytes, Limits.maxPushConstantsSize);
  checkDescriptors();
  for (const Binding &B : J.Bindings)
    checkBinding(B);

  uint64_t Heap = 0;
  for (VkMemoryHeap H :
       ArrayRef(D.Memory.memoryHeaps, D.Memory.memoryHeapCount))
    Heap = std::max(Heap, H.size);
  limit("bytes of memory", SaturatingMultiply<uint64_t>(4, Words), Heap);
  return Fault.empty() ? Error::success() : createStringError(Twine(Fault));
}

Error strut::checkLimits(const Job &J, const Device &D) {
  return Checker(J, D).run();
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Creates images, and copies their texels from and to the host.
//
//===----------------------------------------------------------------------===//

#include "Image.h"
#include "llvm/Support/FormatVariadic.h"
#include <spirv-tools/libspirv.hpp>

using namespace llvm;
using namespace strut;

DeviceImage::DeviceImage(Submission &Work, const ImageShape &Shape,
                         VkImageUsageFlags Usage)
    : Work(Work), Shape(Shape) {
  Handle = Work.create(vkCreateImage, vkDestroyImage, Shape.describe(Usage));
  VkMemoryRequirements Needs;
  vkGetImageMemoryRequirements(Work.D.Logical, Handle, &Needs);
  check(vkBindImageMemory(Work.D.Logical, Handle, Work.allocate(Needs, 0), 0),
        "bind an image");
  View = createView(Shape.View);

  VkImageMemoryBarrier ToGeneral = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    nullptr,
                                    0,
                                    VK_ACCESS_MEMORY_READ_BIT |
                                        VK_ACCESS_MEMORY_WRITE_BIT,
                                    VK_IMAGE_LAYOUT_UNDEFINED,
                                    VK_IMAGE_LAYOUT_GENERAL,
                                    VK_QUEUE_FAMILY_IGNORED,
                                    VK_QUEUE_FAMILY_IGNORED,
                                    Handle,
                                    getRange()};
  vkCmdPipelineBarrier(Work.Commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0,
                       nullptr, 1, &ToGeneral);
}

VkImageSubresourceRange DeviceImage::getRange() const {
  VkImageAspectFlags Aspect = Shape.Texel.isDepth() ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                    : VK_IMAGE_ASPECT_COLOR_BIT;
  return {Aspect, 0, Shape.Levels, 0, Shape.Layers};
}

VkImageView DeviceImage::createView(VkImageViewType Type) const {
  return Work.create(vkCreateImageView, vkDestroyImageView,
                     {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                      nullptr,
                      0,
                      Handle,
                      Type,
                      Shape.Texel.Id,
                      {},
                      getRange()});
}

HostBuffer DeviceImage::createStaging() const {
  return Work.createBuffer(Shape.countWords() / Shape.Texel.getWords() *
                           Shape.Texel.getBytes());
}

std::vector<VkBufferImageCopy> DeviceImage::getRegions() const {
  std::vector<VkBufferImageCopy> Regions;
  uint64_t Offset = 0;
  for (uint32_t Level = 0; Level < Shape.Levels; ++Level) {
    Regions.push_back({Offset,
                       0,
                       0,
                       {getRange().aspectMask, Level, 0, Shape.Layers},
                       {},
                       Shape.getExtent(Level)});
    Offset += Shape.countTexels(Level) * Shape.Texel.getBytes();
  }
  return Regions;
}

/// Copies one sample between an image and a typed buffer. A thread's z counts
/// the layers, then the samples.
static constexpr char SampleCopier[] = R"(
OpCapability Shader
OpCapability ImageBuffer
OpCapability SampledBuffer
OpCapability ImageMSArray
OpCapability StorageImageMultisample
OpCapability StorageImageWriteWithoutFormat
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %thread %imageVar %bufferVar
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %thread BuiltIn GlobalInvocationId
OpDecorate %imageVar DescriptorSet 0
OpDecorate %imageVar Binding 0
OpDecorate %bufferVar DescriptorSet 0
OpDecorate %bufferVar Binding 1
%void = OpTypeVoid
%function = OpTypeFunction %void
%uint = OpTypeInt 32 0
%int = OpTypeInt 32 1
%float = OpTypeFloat 32
%uint3 = OpTypeVector %uint 3
%texel = OpTypeVector {0} 4
%Image = OpTypeImage {0} 2D 0 1 1 {1} Unknown
%Buffer = OpTypeImage {0} Buffer 0 0 0 {2} Unknown
%threadPtr = OpTypePointer Input %uint3
%imagePtr = OpTypePointer UniformConstant %Image
%bufferPtr = OpTypePointer UniformConstant %Buffer
%thread = OpVariable %threadPtr Input
%imageVar = OpVariable %imagePtr UniformConstant
%bufferVar = OpVariable %bufferPtr UniformConstant
%width = OpConstant %uint {3}
%height = OpConstant %uint {4}
%layers = OpConstant %uint {5}
%main = OpFunction %void None %function
%entry = OpLabel
%id = OpLoad %uint3 %thread
%x = OpCompositeExtract %uint %id 0
%y = OpCompositeExtract %uint %id 1
%z = OpCompositeExtract %uint %id 2
%layer = OpUMod %uint %z %layers
%sample = OpUDiv %uint %z %layers
%at = OpCompositeConstruct %uint3 %x %y %layer
%firstRow = OpIMul %uint %z %height
%row = OpIAdd %uint %firstRow %y
%firstIndex = OpIMul %uint %row %width
%index = OpIAdd %uint %firstIndex %x
%image = OpLoad %Image %imageVar
%buffer = OpLoad %Buffer %bufferVar
{6}
OpReturn
OpFunctionEnd
)";

/// Vulkan has no command that copies samples.
void DeviceImage::copySamples(HostBuffer Buffer, bool ToImage) const {
  Number Kind = Shape.Texel.Kind;
  std::string Text = formatv(
      SampleCopier,
      Kind == Number::UInt   ? "%uint"
      : Kind == Number::SInt ? "%int"
                             : "%float",
      ToImage ? 2 : 1, ToImage ? 1 : 2, Shape.Extent.width, Shape.Extent.height,
      Shape.Layers,
      ToImage ? "%value = OpImageFetch %texel %buffer %index\n"
                "OpImageWrite %image %at %value Sample %sample"
              : "%value = OpImageFetch %texel %image %at Sample %sample\n"
                "OpImageWrite %buffer %index %value");
  std::vector<uint32_t> Code;
  [[maybe_unused]] bool Assembled =
      spvtools::SpirvTools(SPV_ENV_VULKAN_1_2).Assemble(Text, &Code);
  assert(Assembled && "the copier is malformed");

  constexpr VkShaderStageFlagBits Compute = VK_SHADER_STAGE_COMPUTE_BIT;
  Descriptors Image = {0,
                       {0,
                        ToImage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                                : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                        1, Compute}};
  Image.Images = {{VK_NULL_HANDLE, createView(VK_IMAGE_VIEW_TYPE_2D_ARRAY),
                   VK_IMAGE_LAYOUT_GENERAL}};
  Descriptors Texels = {0,
                        {1,
                         ToImage ? VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER
                                 : VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
                         1, Compute}};
  Texels.Views = {Work.createView(Buffer, Shape.Texel)};
  Work.dispatch(
      Code, "main", {Image, Texels}, {},
      {Shape.Extent.width, Shape.Extent.height, Shape.Layers * Shape.Samples});
}

void DeviceImage::upload(ArrayRef<uint32_t> Words) const {
  HostBuffer Staging = createStaging();
  Shape.Texel.pack(Words, Staging.Bytes);
  if (Shape.Samples > 1)
    copySamples(Staging, /*ToImage=*/true);
  else
    vkCmdCopyBufferToImage(Work.Commands, Staging.Handle, Handle,
                           VK_IMAGE_LAYOUT_GENERAL, Shape.Levels,
                           getRegions().data());
}

void DeviceImage::download(std::vector<uint32_t> &Words) const {
  HostBuffer Staging = createStaging();
  if (Shape.Samples > 1)
    copySamples(Staging, /*ToImage=*/false);
  else
    vkCmdCopyImageToBuffer(Work.Commands, Handle, VK_IMAGE_LAYOUT_GENERAL,
                           Staging.Handle, Shape.Levels, getRegions().data());
  Words.resize(Shape.countWords());
  Work.onFinish([&Words, Staging, Texel = Shape.Texel] {
    Texel.unpack(Staging.Bytes, Words);
  });
}

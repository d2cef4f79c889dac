//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Draws vertices or meshes in one render pass, with a depth test and without
// culling or blending.
//
//===----------------------------------------------------------------------===//

#include "Draw.h"

using namespace llvm;
using namespace strut;

namespace {

/// The images of a render pass.
class Attachments {
public:
  /// Makes \p Image the attachment \p Index of \p Uses. It starts as \p Clear
  /// if there is one.
  void add(const DeviceImage &Image, std::optional<VkClearValue> Clear,
           std::vector<VkAttachmentReference> &Uses, uint32_t Index);
  VkRenderPass begin(Submission &Work, VkExtent2D Size) const;

  std::vector<VkAttachmentReference> Inputs, Colors, Depth;

private:
  std::vector<VkAttachmentDescription> Descriptions;
  std::vector<VkImageView> Views;
  std::vector<VkClearValue> Clears;
};

} // namespace

void Attachments::add(const DeviceImage &Image,
                      std::optional<VkClearValue> Clear,
                      std::vector<VkAttachmentReference> &Uses,
                      uint32_t Index) {
  assert(Index >= Uses.size() && "attachments come in order");
  Uses.resize(Index, {VK_ATTACHMENT_UNUSED});
  Uses.push_back({uint32_t(Views.size()), VK_IMAGE_LAYOUT_GENERAL});
  Descriptions.push_back(
      {0, Image.getShape().Texel.Id,
       VkSampleCountFlagBits(Image.getShape().Samples),
       Clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
       VK_ATTACHMENT_STORE_OP_STORE, VK_ATTACHMENT_LOAD_OP_DONT_CARE,
       VK_ATTACHMENT_STORE_OP_DONT_CARE, VK_IMAGE_LAYOUT_GENERAL,
       VK_IMAGE_LAYOUT_GENERAL});
  Views.push_back(Image.getView());
  Clears.push_back(Clear.value_or(VkClearValue()));
}

VkRenderPass Attachments::begin(Submission &Work, VkExtent2D Size) const {
  VkSubpassDescription Subpass = {0,
                                  VK_PIPELINE_BIND_POINT_GRAPHICS,
                                  uint32_t(Inputs.size()),
                                  Inputs.data(),
                                  uint32_t(Colors.size()),
                                  Colors.data(),
                                  nullptr,
                                  Depth.data()};
  uint32_t Count = Views.size();
  VkRenderPass Pass =
      Work.create(vkCreateRenderPass, vkDestroyRenderPass,
                  {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, Count,
                   Descriptions.data(), 1, &Subpass});
  VkFramebuffer Frame =
      Work.create(vkCreateFramebuffer, vkDestroyFramebuffer,
                  {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, Pass,
                   Count, Views.data(), Size.width, Size.height, 1});
  VkRenderPassBeginInfo Begin = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                 nullptr,
                                 Pass,
                                 Frame,
                                 {{}, Size},
                                 Count,
                                 Clears.data()};
  vkCmdBeginRenderPass(Work.Commands, &Begin, VK_SUBPASS_CONTENTS_INLINE);
  return Pass;
}

static void usePipeline(const Job &J, Submission &Work, VkPipelineLayout Layout,
                        VkRenderPass Pass, uint32_t NumColors) {
  auto Stages = Work.createStages(J.Shaders);

  std::vector<VkVertexInputBindingDescription> Buffers;
  std::vector<VkVertexInputAttributeDescription> Attributes;
  for (const auto &[Location, Input] : J.Attributes) {
    uint32_t Index = Buffers.size();
    Buffers.push_back({Index, Input.Element.getBytes(),
                       Input.IsPerInstance ? VK_VERTEX_INPUT_RATE_INSTANCE
                                           : VK_VERTEX_INPUT_RATE_VERTEX});
    Attributes.push_back({Location, Index, Input.Element.Id});
  }
  VkPipelineVertexInputStateCreateInfo Vertices = {
      VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      nullptr,
      0,
      uint32_t(Buffers.size()),
      Buffers.data(),
      uint32_t(Attributes.size()),
      Attributes.data()};
  VkPipelineInputAssemblyStateCreateInfo Assembly = {
      VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO};
  Assembly.topology = J.Topology;
  VkPipelineTessellationStateCreateInfo Patches = {
      VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO, nullptr, 0,
      J.PrimitiveVertices};

  VkViewport Viewport = {
      0, 0, float(J.TargetSize.width), float(J.TargetSize.height), 0, 1};
  VkRect2D Scissor = {{}, J.TargetSize};
  VkPipelineViewportStateCreateInfo View = {
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      nullptr,
      0,
      1,
      &Viewport,
      1,
      &Scissor};
  VkPipelineRasterizationStateCreateInfo Raster = {
      VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO};
  Raster.frontFace = VK_FRONT_FACE_CLOCKWISE;
  Raster.lineWidth = 1;
  VkPipelineMultisampleStateCreateInfo Samples = {
      VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO};
  Samples.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT;
  VkPipelineDepthStencilStateCreateInfo Depth = {
      VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
  Depth.depthTestEnable = Depth.depthWriteEnable = true;
  Depth.depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL;

  VkPipelineColorBlendAttachmentState Replace = {};
  Replace.colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                           VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
  std::vector<VkPipelineColorBlendAttachmentState> Writes(NumColors, Replace);
  VkPipelineColorBlendStateCreateInfo Blend = {
      VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO};
  Blend.attachmentCount = NumColors;
  Blend.pAttachments = Writes.data();

  Work.usePipeline({VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, nullptr, 0,
                    uint32_t(Stages.size()), Stages.data(), &Vertices,
                    &Assembly, &Patches, &View, &Raster, &Samples, &Depth,
                    &Blend,
                    /*pDynamicState=*/nullptr, Layout, Pass});
}

void strut::draw(Job &J, Submission &Work, VkPipelineLayout Layout,
                 const std::map<uint32_t, DeviceImage> &SubpassInputs) {
  Attachments All;
  for (const auto &[Index, Image] : SubpassInputs)
    All.add(Image, std::nullopt, All.Inputs, Index);
  std::vector<DeviceImage> Colors;
  for (const auto &[Location, Target] : J.Targets)
    All.add(Colors.emplace_back(Work, J.getShape(Target),
                                VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT),
            VkClearValue(), All.Colors, Location);
  DeviceImage Depth(Work, J.getShape(J.Depth),
                    VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
  VkClearValue Far = {};
  Far.depthStencil = {1, 0};
  All.add(Depth, Far, All.Depth, 0);

  usePipeline(J, Work, Layout, All.begin(Work, J.TargetSize),
              All.Colors.size());
  for (auto [Index, Input] : enumerate(make_second_range(J.Attributes))) {
    VkBuffer Buffer = Work.upload(Input.Words).Handle;
    VkDeviceSize Offset = 0;
    vkCmdBindVertexBuffers(Work.Commands, Index, 1, &Buffer, &Offset);
  }
  if (J.isMeshDraw())
    DEVICE_FUNCTION(Work.D, vkCmdDrawMeshTasksEXT)(Work.Commands, J.Groups[0],
                                                   J.Groups[1], J.Groups[2]);
  else
    vkCmdDraw(Work.Commands, J.Vertices, J.Instances, 0, 0);
  vkCmdEndRenderPass(Work.Commands);

  Work.barrier();
  for (auto [Image, Target] : zip(Colors, make_second_range(J.Targets)))
    Image.download(Target.Words);
  Depth.download(J.Depth.Words);
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Creates buffers, descriptor sets and pipelines, and submits commands.
//
//===----------------------------------------------------------------------===//

#include "Submission.h"

using namespace llvm;
using namespace strut;

Submission::Submission(const Device &D) : D(D) {
  VkCommandPool Pool = create(
      vkCreateCommandPool, vkDestroyCommandPool,
      {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, D.QueueFamily});
  VkCommandBufferAllocateInfo Request = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, Pool,
      VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  check(vkAllocateCommandBuffers(D.Logical, &Request, &Commands),
        "allocate commands");
  VkCommandBufferBeginInfo Begin = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(Commands, &Begin), "record commands");
}

Submission::~Submission() {
  for (auto &Destroy : reverse(Destructors))
    Destroy();
}

VkDeviceMemory Submission::allocate(VkMemoryRequirements Needs,
                                    VkMemoryPropertyFlags Kind,
                                    VkMemoryAllocateFlags Flags) {
  // Vulkan guarantees that an image has some type, and a buffer a shared one.
  uint32_t Type = 0;
  while (!(Needs.memoryTypeBits >> Type & 1) ||
         (D.Memory.memoryTypes[Type].propertyFlags & Kind) != Kind)
    ++Type;
  VkMemoryAllocateFlagsInfo More = {
      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr, Flags};
  return create(
      vkAllocateMemory, vkFreeMemory,
      {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &More, Needs.size, Type});
}

HostBuffer Submission::createBuffer(uint64_t Size,
                                    VkBufferUsageFlags AddressedUses) {
  if (AddressedUses)
    AddressedUses |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  VkBuffer Buffer = create(
      vkCreateBuffer, vkDestroyBuffer,
      {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0,
       std::max<uint64_t>(Size, 1),
       VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
           VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
           VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
           VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
           VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
           AddressedUses});
  VkMemoryRequirements Needs;
  vkGetBufferMemoryRequirements(D.Logical, Buffer, &Needs);
  VkDeviceMemory Memory =
      allocate(Needs,
               VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                   VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
               AddressedUses ? VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT : 0);
  check(vkBindBufferMemory(D.Logical, Buffer, Memory, 0), "bind a buffer");
  void *Mapped;
  check(vkMapMemory(D.Logical, Memory, 0, VK_WHOLE_SIZE, 0, &Mapped),
        "map a buffer");
  VkBufferDeviceAddressInfo Which = {
      VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, Buffer};
  return {Buffer, static_cast<uint8_t *>(Mapped),
          AddressedUses ? vkGetBufferDeviceAddress(D.Logical, &Which) : 0};
}

HostBuffer Submission::upload(ArrayRef<uint32_t> Words,
                              VkBufferUsageFlags AddressedUses) {
  HostBuffer Buffer =
      createBuffer(Words.size() * sizeof(uint32_t), AddressedUses);
  copy(Words, reinterpret_cast<uint32_t *>(Buffer.Bytes));
  return Buffer;
}

void Submission::download(HostBuffer Buffer, std::vector<uint32_t> &Words) {
  onFinish([&Words, Buffer] {
    std::copy_n(reinterpret_cast<uint32_t *>(Buffer.Bytes), Words.size(),
                Words.begin());
  });
}

VkBufferView Submission::createView(HostBuffer Buffer, Format Element) {
  return create(vkCreateBufferView, vkDestroyBufferView,
                {VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO, nullptr, 0,
                 Buffer.Handle, Element.Id, 0, VK_WHOLE_SIZE});
}

VkPipelineShaderStageCreateInfo
Submission::createStage(VkShaderStageFlagBits Stage, ArrayRef<uint32_t> Code,
                        const char *EntryPoint) {
  VkShaderModule Module =
      create(vkCreateShaderModule, vkDestroyShaderModule,
             {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
              Code.size() * sizeof(uint32_t), Code.data()});
  return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          nullptr,
          0,
          Stage,
          Module,
          EntryPoint};
}

std::vector<VkPipelineShaderStageCreateInfo>
Submission::createStages(ArrayRef<Shader> Shaders) {
  std::vector<VkPipelineShaderStageCreateInfo> Stages;
  for (const Shader &S : Shaders)
    Stages.push_back(
        createStage(S.Stage, S.Module->getCode(), S.EntryPoint.c_str()));
  return Stages;
}

VkDescriptorSetLayout Submission::createLayout(uint32_t Set,
                                               ArrayRef<Descriptors> Bindings) {
  std::vector<VkDescriptorSetLayoutBinding> Slots;
  std::vector<SmallVector<VkDescriptorType>> Kinds;
  for (const Descriptors &B : Bindings) {
    if (B.Set != Set)
      continue;
    if (B.First) {
      Slots.back().descriptorType = VK_DESCRIPTOR_TYPE_MUTABLE_EXT;
      Slots.back().descriptorCount += B.Slot.descriptorCount;
      Slots.back().stageFlags |= B.Slot.stageFlags;
    } else {
      Slots.push_back(B.Slot);
      Kinds.emplace_back();
    }
    if (!is_contained(Kinds.back(), B.Slot.descriptorType))
      Kinds.back().push_back(B.Slot.descriptorType);
  }

  std::vector<VkMutableDescriptorTypeListEXT> Lists(Slots.size());
  VkMutableDescriptorTypeCreateInfoEXT Heaps = {
      VK_STRUCTURE_TYPE_MUTABLE_DESCRIPTOR_TYPE_CREATE_INFO_EXT, nullptr,
      uint32_t(Lists.size()), Lists.data()};
  VkDescriptorSetLayoutCreateInfo Info = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0,
      uint32_t(Slots.size()), Slots.data()};
  for (auto [Slot, Types, List] : zip(Slots, Kinds, Lists))
    if (Slot.descriptorType == VK_DESCRIPTOR_TYPE_MUTABLE_EXT) {
      List = {uint32_t(Types.size()), Types.data()};
      Info.pNext = &Heaps;
    }
  return create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                Info);
}

std::vector<VkDescriptorSet>
Submission::createSets(ArrayRef<VkDescriptorSetLayout> Layouts,
                       ArrayRef<Descriptors> Bindings) {
  std::vector<VkDescriptorPoolSize> Sizes;
  for (const Descriptors &B : Bindings) {
    if (B.First)
      Sizes.back() = {VK_DESCRIPTOR_TYPE_MUTABLE_EXT,
                      B.First + B.Slot.descriptorCount};
    else
      Sizes.push_back({B.Slot.descriptorType, B.Slot.descriptorCount});
  }
  uint32_t NumSets = Layouts.size();
  VkDescriptorPool Pool =
      create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
             {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0,
              NumSets, uint32_t(Sizes.size()), Sizes.data()});
  VkDescriptorSetAllocateInfo Request = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, Pool, NumSets,
      Layouts.data()};
  std::vector<VkDescriptorSet> Sets(NumSets);
  check(vkAllocateDescriptorSets(D.Logical, &Request, Sets.data()),
        "allocate descriptors");

  for (const Descriptors &B : Bindings) {
    VkWriteDescriptorSetAccelerationStructureKHR Scenes = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
        nullptr, uint32_t(B.Scenes.size()), B.Scenes.data()};
    VkWriteDescriptorSet Write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  B.Scenes.empty() ? nullptr : &Scenes,
                                  Sets[B.Set],
                                  B.Slot.binding,
                                  B.First,
                                  B.Slot.descriptorCount,
                                  B.Slot.descriptorType,
                                  B.Images.data(),
                                  B.Buffers.data(),
                                  B.Views.data()};
    vkUpdateDescriptorSets(D.Logical, 1, &Write, 0, nullptr);
  }
  return Sets;
}

VkPipelineLayout Submission::bind(VkPipelineBindPoint Point,
                                  VkShaderStageFlags Stages,
                                  ArrayRef<Descriptors> Bindings,
                                  ArrayRef<uint32_t> PushConstants) {
  std::vector<VkDescriptorSetLayout> Layouts;
  while (!Bindings.empty() && Layouts.size() <= Bindings.back().Set)
    Layouts.push_back(createLayout(Layouts.size(), Bindings));

  VkPushConstantRange Range = {
      Stages, 0, uint32_t(PushConstants.size() * sizeof(uint32_t))};
  VkPipelineLayout Layout = create(
      vkCreatePipelineLayout, vkDestroyPipelineLayout,
      {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0,
       uint32_t(Layouts.size()), Layouts.data(), Range.size != 0, &Range});
  if (!Bindings.empty())
    vkCmdBindDescriptorSets(Commands, Point, Layout, 0, Layouts.size(),
                            createSets(Layouts, Bindings).data(), 0, nullptr);
  if (Range.size)
    vkCmdPushConstants(Commands, Layout, Range.stageFlags, 0, Range.size,
                       PushConstants.data());
  return Layout;
}

void Submission::adopt(VkPipelineBindPoint Point, VkPipeline Pipeline) {
  Destructors.push_back(
      [this, Pipeline] { vkDestroyPipeline(D.Logical, Pipeline, nullptr); });
  vkCmdBindPipeline(Commands, Point, Pipeline);
}

void Submission::usePipeline(const VkGraphicsPipelineCreateInfo &Info) {
  VkPipeline Pipeline;
  check(vkCreateGraphicsPipelines(D.Logical, VK_NULL_HANDLE, 1, &Info, nullptr,
                                  &Pipeline),
        "compile the shaders");
  adopt(VK_PIPELINE_BIND_POINT_GRAPHICS, Pipeline);
}

void Submission::dispatch(ArrayRef<uint32_t> Code, const char *EntryPoint,
                          ArrayRef<Descriptors> Bindings,
                          ArrayRef<uint32_t> PushConstants,
                          std::array<uint32_t, 3> Groups) {
  VkComputePipelineCreateInfo Info = {
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO};
  Info.stage = createStage(VK_SHADER_STAGE_COMPUTE_BIT, Code, EntryPoint);
  Info.layout = bind(VK_PIPELINE_BIND_POINT_COMPUTE,
                     VK_SHADER_STAGE_COMPUTE_BIT, Bindings, PushConstants);
  VkPipeline Pipeline;
  check(vkCreateComputePipelines(D.Logical, VK_NULL_HANDLE, 1, &Info, nullptr,
                                 &Pipeline),
        "compile the shader");
  adopt(VK_PIPELINE_BIND_POINT_COMPUTE, Pipeline);
  vkCmdDispatch(Commands, Groups[0], Groups[1], Groups[2]);
}

void Submission::barrier() {
  VkMemoryBarrier All = {
      VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT |
          VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT |
                           VK_PIPELINE_STAGE_HOST_BIT,
                       0, 1, &All, 0, nullptr, 0, nullptr);
}

void Submission::finish() {
  barrier();
  check(vkEndCommandBuffer(Commands), "record commands");
  VkQueue Queue;
  vkGetDeviceQueue(D.Logical, D.QueueFamily, 0, &Queue);
  VkSubmitInfo Info = {VK_STRUCTURE_TYPE_SUBMIT_INFO};
  Info.commandBufferCount = 1;
  Info.pCommandBuffers = &Commands;
  check(vkQueueSubmit(Queue, 1, &Info, VK_NULL_HANDLE), "start the shader");
  check(vkQueueWaitIdle(Queue), "finish the shader");
  for (auto &Read : Readers)
    Read();
}

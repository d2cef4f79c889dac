//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A list of commands for a device, and the Vulkan objects that they use.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_RUN_SHADER_SUBMISSION_H
#define STRUT_LLVM_TOOLS_RUN_SHADER_SUBMISSION_H

#include "Device.h"
#include <functional>

namespace strut {

/// A buffer that the host can read and write.
struct HostBuffer {
  VkBuffer Handle;
  uint8_t *Bytes;
  /// Only if it was created for that use.
  VkDeviceAddress Address = 0;
};

/// A binding of a descriptor set, or one kind in a heap, with one of the lists
/// filled.
struct Descriptors {
  uint32_t Set;
  VkDescriptorSetLayoutBinding Slot;
  uint32_t First = 0;
  std::vector<VkAccelerationStructureKHR> Scenes;
  std::vector<VkDescriptorImageInfo> Images;
  std::vector<VkDescriptorBufferInfo> Buffers;
  std::vector<VkBufferView> Views;
};

/// Commands are recorded from its construction until `finish`. Each object
/// lasts as long as the submission.
class Submission {
public:
  explicit Submission(const Device &D);
  Submission(const Submission &) = delete;
  ~Submission();

  template <typename T, typename InfoT>
  T create(VkResult (*Create)(VkDevice, const InfoT *,
                              const VkAllocationCallbacks *, T *),
           void (*Destroy)(VkDevice, T, const VkAllocationCallbacks *),
           const InfoT &Info) {
    T Object;
    check(Create(D.Logical, &Info, nullptr, &Object), "create an object");
    Destructors.push_back(
        [this, Destroy, Object] { Destroy(D.Logical, Object, nullptr); });
    return Object;
  }

  VkDeviceMemory allocate(VkMemoryRequirements Needs,
                          VkMemoryPropertyFlags Kind,
                          VkMemoryAllocateFlags Flags = 0);
  /// With \p AddressedUses, the buffer has those too, and an address.
  HostBuffer createBuffer(uint64_t Size, VkBufferUsageFlags AddressedUses = 0);
  HostBuffer upload(llvm::ArrayRef<uint32_t> Words,
                    VkBufferUsageFlags AddressedUses = 0);
  /// Fills \p Words from \p Buffer when the commands have run.
  void download(HostBuffer Buffer, std::vector<uint32_t> &Words);
  VkBufferView createView(HostBuffer Buffer, Format Element);
  VkPipelineShaderStageCreateInfo createStage(VkShaderStageFlagBits Stage,
                                              llvm::ArrayRef<uint32_t> Code,
                                              const char *EntryPoint);
  std::vector<VkPipelineShaderStageCreateInfo>
  createStages(llvm::ArrayRef<Shader> Shaders);

  /// Binds all that a pipeline reads. \p Bindings are in order.
  VkPipelineLayout bind(VkPipelineBindPoint Point, VkShaderStageFlags Stages,
                        llvm::ArrayRef<Descriptors> Bindings,
                        llvm::ArrayRef<uint32_t> PushConstants);
  /// Binds \p Pipeline, and destroys it in the end.
  void adopt(VkPipelineBindPoint Point, VkPipeline Pipeline);
  void usePipeline(const VkGraphicsPipelineCreateInfo &Info);
  void dispatch(llvm::ArrayRef<uint32_t> Code, const char *EntryPoint,
                llvm::ArrayRef<Descriptors> Bindings,
                llvm::ArrayRef<uint32_t> PushConstants,
                std::array<uint32_t, 3> Groups);
  /// Lets the later commands, and the host, see what the earlier ones wrote.
  void barrier();

  /// Has \p Read called when the commands have run.
  void onFinish(std::function<void()> Read) {
    Readers.push_back(std::move(Read));
  }
  void finish();

  const Device &D;
  VkCommandBuffer Commands;

private:
  VkDescriptorSetLayout createLayout(uint32_t Set,
                                     llvm::ArrayRef<Descriptors> Bindings);
  std::vector<VkDescriptorSet>
  createSets(llvm::ArrayRef<VkDescriptorSetLayout> Layouts,
             llvm::ArrayRef<Descriptors> Bindings);

  std::vector<std::function<void()>> Readers, Destructors;
};

} // namespace strut

#endif // STRUT_LLVM_TOOLS_RUN_SHADER_SUBMISSION_H

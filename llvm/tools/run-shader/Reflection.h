//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads from a SPIR-V module what a host has to provide to run it.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_RUN_SHADER_REFLECTION_H
#define STRUT_LLVM_TOOLS_RUN_SHADER_REFLECTION_H

#include "Format.h"
#include "Module.h"
#include <memory>

namespace strut {

struct Binding {
  uint32_t Set = 0, Number = 0;
  /// The length of an array of descriptors.
  uint32_t Count = 1;
  bool IsUnbounded = false;
  /// A heap is one binding of Vulkan's with several kinds of descriptors. Each
  /// kind is a `Binding` here, and this is the index at which it starts.
  uint32_t First = 0;
  VkDescriptorType Type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  /// The stages that declare it, and those of them that can write it.
  VkShaderStageFlags Stages = 0, Writers = 0;
  /// The size of a block, less its unbounded array.
  uint64_t DeclaredBytes = 0;
  /// A typed buffer has only the format. The module does not give sizes.
  ImageShape Shape;
  /// The index of a subpass input.
  uint32_t Attachment = 0;
  VkSamplerCreateInfo Sampler = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
  bool ComparesDepth = false, ReadsIntegers = false;

  /// The number of words in each buffer or image, and those words.
  uint64_t Words = 0;
  std::vector<std::vector<uint32_t>> Contents;

  bool hasImage() const { return getImageUsage(); }
  bool hasSampler() const {
    return Type == VK_DESCRIPTOR_TYPE_SAMPLER ||
           Type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  }
  bool hasScene() const {
    return Type == VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
  }
  bool hasBuffer() const { return !hasImage() && !hasSampler() && !hasScene(); }
  VkImageUsageFlags getImageUsage() const;
  /// Returns "binding 1", or "set 2 binding 1".
  std::string getName() const;
};

/// What a stage reads or writes at each location.
struct Slot {
  Number Kind = Number::Float;
  uint32_t Lanes = 0;
  bool Has64Bits = false;
};
using Interface = std::map<uint32_t, Slot>;

struct Shader {
  /// Describes the first compute shader of \p M, or else its first shader of
  /// a draw, or else all its ray-tracing shaders.
  static llvm::Expected<std::vector<Shader>> reflect(SPIRVModule M);

  bool isForRays() const {
    return Stage >= VK_SHADER_STAGE_RAYGEN_BIT_KHR &&
           Stage <= VK_SHADER_STAGE_CALLABLE_BIT_KHR;
  }
  /// Returns the first argument of an execution mode, or 0 if it has none.
  std::optional<uint32_t> getMode(spv::ExecutionMode Mode) const {
    auto Found = Modes.find(Mode);
    return Found == Modes.end() ? std::nullopt : std::optional(Found->second);
  }

  std::shared_ptr<const SPIRVModule> Module;
  VkShaderStageFlagBits Stage = {};
  /// As HLSL calls it.
  llvm::StringRef StageName;
  std::string EntryPoint;
  /// One for each variable.
  std::vector<Binding> Bindings;
  Interface Inputs, Outputs;
  uint64_t PushBytes = 0, SharedBytes = 0, PayloadBytes = 0, RecordBytes = 0;
  std::array<uint32_t, 3> GroupSize = {1, 1, 1};
  std::map<uint32_t, uint32_t> Modes;
  /// How many vertices its inputs have room for, if it takes several.
  uint32_t InputVertices = 0;
  bool UsesAddresses = false;
};

/// Gives the variables of \p Shaders one descriptor for each binding, in order
/// of set, number and place in a heap.
llvm::Expected<std::vector<Binding>>
mergeBindings(llvm::ArrayRef<Shader> Shaders);

} // namespace strut

#endif // STRUT_LLVM_TOOLS_RUN_SHADER_REFLECTION_H

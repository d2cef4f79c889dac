//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A Vulkan device. A Vulkan call that fails ends the program with a message.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_RUN_SHADER_DEVICE_H
#define STRUT_LLVM_TOOLS_RUN_SHADER_DEVICE_H

#include "Features.h"

namespace strut {

void check(VkResult Result, llvm::StringRef Task);

/// Calls a function that lists things: once for their number, once for them.
template <typename T, typename QueryT, typename... ArgumentTs>
std::vector<T> listAll(QueryT Query, ArgumentTs... Arguments) {
  uint32_t Count = 0;
  Query(Arguments..., &Count, nullptr);
  std::vector<T> Items(Count);
  Query(Arguments..., &Count, Items.data());
  return Items;
}

/// The loader exports no function of an extension.
#define DEVICE_FUNCTION(D, NAME)                                               \
  reinterpret_cast<PFN_##NAME>(vkGetDeviceProcAddr((D).Logical, #NAME))

class Device {
public:
  /// Opens the first device that has \p Name in its name.
  explicit Device(llvm::StringRef Name);
  Device(const Device &) = delete;
  ~Device();

  const Features &getFeatures() const { return *Abilities; }

  VkPhysicalDevice Physical = nullptr;
  VkDevice Logical;
  uint32_t QueueFamily = 0;
  bool CanDraw = false;
  VkPhysicalDeviceLimits Limits;
  VkPhysicalDeviceMemoryProperties Memory;

private:
  VkInstance Instance;
  std::optional<Features> Abilities;
};

} // namespace strut

#endif // STRUT_LLVM_TOOLS_RUN_SHADER_DEVICE_H

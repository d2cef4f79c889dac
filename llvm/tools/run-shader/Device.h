//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Dispatches compute shaders on a Vulkan device.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_RUN_SHADER_DEVICE_H
#define STRUT_LLVM_TOOLS_RUN_SHADER_DEVICE_H

#include "Reflection.h"
#include <array>

namespace strut {

/// A Vulkan call that fails ends the program with a message.
class Device {
public:
  /// Opens the first device that has \p Name in its name, with every feature
  /// that it has.
  explicit Device(llvm::StringRef Name);
  Device(const Device &) = delete;
  ~Device();

  /// Runs \p S to its end, and reads its buffers back.
  void dispatch(Shader &S, llvm::ArrayRef<uint32_t> PushConstants,
                std::array<uint32_t, 3> Groups);

private:
  class Dispatch;

  VkInstance Instance;
  VkPhysicalDevice Physical = nullptr;
  VkDevice Logical;
  uint32_t QueueFamily;
};

} // namespace strut

#endif // STRUT_LLVM_TOOLS_RUN_SHADER_DEVICE_H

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

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <vector>
#include <vulkan/vulkan.h>

namespace strut {

struct Binding {
  uint32_t Set = 0, Number = 0;
  VkDescriptorType Type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  /// Of a typed buffer's elements.
  VkFormat Format = VK_FORMAT_UNDEFINED;
  bool IsWritable = false;
  /// The words of the buffer, or of each buffer of an array.
  std::vector<std::vector<uint32_t>> Buffers;
};

struct Shader {
  llvm::ArrayRef<uint32_t> Code;
  std::string EntryPoint;
  /// In order of set and number.
  std::vector<Binding> Bindings;

  /// Leaves the buffers empty.
  static llvm::Expected<Shader> reflect(llvm::ArrayRef<uint32_t> Code);
};

} // namespace strut

#endif // STRUT_LLVM_TOOLS_RUN_SHADER_REFLECTION_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What a device can do, and whether that is all that a module asks for.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_RUN_SHADER_FEATURES_H
#define STRUT_LLVM_TOOLS_RUN_SHADER_FEATURES_H

#include "Reflection.h"

/// The features or the properties \p STRUCT of the device \p D.
#define DEVICE_FACTS(D, STRUCT, KIND)                                          \
  (D).getFeatures().get<VkPhysicalDevice##STRUCT>(                             \
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##KIND)

namespace strut {

class Features {
public:
  explicit Features(VkPhysicalDevice Physical);
  Features(const Features &) = delete;

  /// Turns on every feature and extension that a module may need, as far as the
  /// device has it.
  void enable(VkDeviceCreateInfo &Info) const;

  /// Checks the capabilities and the extensions of a module.
  llvm::Error check(const Shader &S) const;

  /// Returns features or properties, which are zeros without their extension.
  template <typename T> T get(VkStructureType Type) const {
    T Copy = {};
    if (auto Found = Structures.find(Type); Found != Structures.end())
      std::memcpy(&Copy, &Found->second, sizeof(T));
    return Copy;
  }

private:
  /// Room for any structure of features or properties. Vulkan's headers may be
  /// older than the driver, so one is known only by its type and offsets.
  struct Structure {
    VkBaseOutStructure Header;
    std::array<uint32_t, 256> Fields;
  };

  void append(VkStructureType Type, VkStructureType Head);
  uint32_t read(VkStructureType Type, size_t Offset) const;
  llvm::Error checkCapability(uint32_t Capability, const Shader &S) const;
  llvm::Error checkExtension(llvm::StringRef Name) const;

  std::map<VkStructureType, Structure> Structures;
  std::vector<const char *> Extensions;
};

} // namespace strut

#endif // STRUT_LLVM_TOOLS_RUN_SHADER_FEATURES_H

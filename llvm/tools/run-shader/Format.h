//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The formats of texels, pixels and vertex attributes, and the shape of an
// image.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_RUN_SHADER_FORMAT_H
#define STRUT_LLVM_TOOLS_RUN_SHADER_FORMAT_H

#include "llvm/ADT/ArrayRef.h"
#include <array>
#include <spirv/unified1/spirv.hpp>
#include <vulkan/vulkan.h>

namespace strut {

enum class Number { UInt, SInt, Float, UNorm, SNorm };

/// On the host a channel is one word, an integer or a float, however few bits
/// the device keeps of it. A channel of 64 bits is two words.
struct Format {
  VkFormat Id = VK_FORMAT_UNDEFINED;
  Number Kind = Number::UInt;
  /// Of each channel, from a texel's lowest bit up.
  std::array<uint8_t, 4> Bits = {};

  static Format get(spv::ImageFormat Declared);
  /// Returns the format that has \p Channels of 32 bits.
  static Format getWide(Number Kind, unsigned Channels);
  static Format getDepth();

  bool isInteger() const {
    return Kind == Number::UInt || Kind == Number::SInt;
  }
  bool isDepth() const { return Id == VK_FORMAT_D32_SFLOAT; }
  /// Whether a channel holds nothing above 1.
  bool isFraction() const {
    return Kind == Number::UNorm || Kind == Number::SNorm || isDepth();
  }
  unsigned getWords() const;
  unsigned getBytes() const;

  /// Converts whole texels for the device, and back.
  void pack(llvm::ArrayRef<uint32_t> Words, uint8_t *Bytes) const;
  void unpack(const uint8_t *Bytes,
              llvm::MutableArrayRef<uint32_t> Words) const;
};

/// An image's texels are counted along x, then y, then z or the layers, then
/// the levels or the samples. A cube's faces are layers.
struct ImageShape {
  Format Texel;
  VkImageViewType View = VK_IMAGE_VIEW_TYPE_2D;
  VkExtent3D Extent = {1, 1, 1};
  uint32_t Layers = 1, Levels = 1, Samples = 1;

  bool isCube() const {
    return View == VK_IMAGE_VIEW_TYPE_CUBE ||
           View == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
  }
  VkImageType getType() const;
  VkExtent3D getExtent(uint32_t Level) const;
  /// Counts the texels of one level, with all its layers and samples.
  uint64_t countTexels(uint32_t Level) const;
  uint64_t countWords() const;
  VkImageCreateInfo describe(VkImageUsageFlags Usage) const;
};

} // namespace strut

#endif // STRUT_LLVM_TOOLS_RUN_SHADER_FORMAT_H

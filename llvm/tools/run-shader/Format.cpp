//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Maps SPIR-V's image formats to Vulkan's, and converts texels.
//
//===----------------------------------------------------------------------===//

#include "Format.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>
#include <cstring>
#include <numeric>

using namespace llvm;
using namespace strut;

Format Format::get(spv::ImageFormat Declared) {
  switch (Declared) {
#define FORMAT(SPIRV, VULKAN, KIND, ...)                                       \
  case spv::ImageFormat##SPIRV:                                                \
    return {VK_FORMAT_##VULKAN, Number::KIND, {__VA_ARGS__}};
#define INTEGERS(SPIRV, VULKAN, ...)                                           \
  FORMAT(SPIRV##ui, VULKAN##_UINT, UInt, __VA_ARGS__)                          \
  FORMAT(SPIRV##i, VULKAN##_SINT, SInt, __VA_ARGS__)
#define BYTES(SPIRV, VULKAN, ...)                                              \
  INTEGERS(SPIRV, VULKAN, __VA_ARGS__)                                         \
  FORMAT(SPIRV, VULKAN##_UNORM, UNorm, __VA_ARGS__)                            \
  FORMAT(SPIRV##Snorm, VULKAN##_SNORM, SNorm, __VA_ARGS__)
#define HALVES(SPIRV, VULKAN, ...)                                             \
  BYTES(SPIRV, VULKAN, __VA_ARGS__)                                            \
  FORMAT(SPIRV##f, VULKAN##_SFLOAT, Float, __VA_ARGS__)
#define WORDS(SPIRV, VULKAN, ...)                                              \
  INTEGERS(SPIRV, VULKAN, __VA_ARGS__)                                         \
  FORMAT(SPIRV##f, VULKAN##_SFLOAT, Float, __VA_ARGS__)
    BYTES(R8, R8, 8)
    BYTES(Rg8, R8G8, 8, 8)
    BYTES(Rgba8, R8G8B8A8, 8, 8, 8, 8)
    HALVES(R16, R16, 16)
    HALVES(Rg16, R16G16, 16, 16)
    HALVES(Rgba16, R16G16B16A16, 16, 16, 16, 16)
    WORDS(R32, R32, 32)
    WORDS(Rg32, R32G32, 32, 32)
    WORDS(Rgba32, R32G32B32A32, 32, 32, 32, 32)
    INTEGERS(R64, R64, 64)
    FORMAT(Rgb10A2, A2B10G10R10_UNORM_PACK32, UNorm, 10, 10, 10, 2)
    FORMAT(Rgb10a2ui, A2B10G10R10_UINT_PACK32, UInt, 10, 10, 10, 2)
    FORMAT(R11fG11fB10f, B10G11R11_UFLOAT_PACK32, Float, 11, 11, 10)
  default:
    return {};
  }
}

Format Format::getWide(Number Kind, unsigned Channels) {
  assert(Kind <= Number::Float && Channels >= 1 && Channels <= 4);
  // Vulkan numbers each size's formats as unsigned, signed, float.
  Format Wide = {
      VkFormat(VK_FORMAT_R32_UINT + 3 * (Channels - 1) + unsigned(Kind)), Kind};
  std::fill_n(Wide.Bits.begin(), Channels, 32);
  return Wide;
}

Format Format::getDepth() {
  return {VK_FORMAT_D32_SFLOAT, Number::Float, {32}};
}

unsigned Format::getBytes() const {
  return std::accumulate(Bits.begin(), Bits.end(), 0) / 8;
}

unsigned Format::getWords() const {
  return Bits[0] >= 32 ? getBytes() / 4 : Bits.size() - count(Bits, 0);
}

// A float of 10 or 11 bits is a half without its sign and its lowest bits.
static unsigned getDroppedBits(unsigned Bits) {
  return Bits == 16 ? 0 : 15 - Bits;
}

static uint64_t narrow(uint32_t Word, Number Kind, unsigned Bits) {
  float Real = bit_cast<float>(Word);
  switch (Kind) {
  case Number::UInt:
  case Number::SInt:
    return Word;
  case Number::UNorm:
    return std::lround(std::clamp(Real, 0.f, 1.f) * maxUIntN(Bits));
  case Number::SNorm:
    return std::lround(std::clamp(Real, -1.f, 1.f) * maxIntN(Bits));
  case Number::Float:
    APFloat Half(Bits == 16 ? Real : std::max(0.f, Real));
    bool Inexact;
    Half.convert(APFloat::IEEEhalf(), APFloat::rmNearestTiesToEven, &Inexact);
    return Half.bitcastToAPInt().getZExtValue() >> getDroppedBits(Bits);
  }
  llvm_unreachable("unknown kind of number");
}

static uint32_t widen(uint32_t Code, Number Kind, unsigned Bits) {
  switch (Kind) {
  case Number::UInt:
    return Code;
  case Number::SInt:
    return SignExtend32(Code, Bits);
  case Number::UNorm:
    return bit_cast<uint32_t>(float(Code) / maxUIntN(Bits));
  case Number::SNorm:
    return bit_cast<uint32_t>(
        std::max(-1.f, float(SignExtend32(Code, Bits)) / maxIntN(Bits)));
  case Number::Float:
    APFloat Half(APFloat::IEEEhalf(), APInt(16, Code << getDroppedBits(Bits)));
    return bit_cast<uint32_t>(Half.convertToFloat());
  }
  llvm_unreachable("unknown kind of number");
}

void Format::pack(ArrayRef<uint32_t> Words, uint8_t *Bytes) const {
  if (Bits[0] >= 32) {
    std::memcpy(Bytes, Words.data(), Words.size() * sizeof(uint32_t));
    return;
  }
  for (size_t I = 0; I < Words.size(); Bytes += getBytes()) {
    uint64_t Texel = 0;
    for (unsigned C = 0, Shift = 0; C < getWords(); Shift += Bits[C++])
      Texel |= (narrow(Words[I++], Kind, Bits[C]) & maxUIntN(Bits[C])) << Shift;
    std::memcpy(Bytes, &Texel, getBytes());
  }
}

void Format::unpack(const uint8_t *Bytes,
                    MutableArrayRef<uint32_t> Words) const {
  if (Bits[0] >= 32) {
    std::memcpy(Words.data(), Bytes, Words.size() * sizeof(uint32_t));
    return;
  }
  for (size_t I = 0; I < Words.size(); Bytes += getBytes()) {
    uint64_t Texel = 0;
    std::memcpy(&Texel, Bytes, getBytes());
    for (unsigned C = 0; C < getWords(); Texel >>= Bits[C++])
      Words[I++] = widen(Texel & maxUIntN(Bits[C]), Kind, Bits[C]);
  }
}

VkImageType ImageShape::getType() const {
  if (View == VK_IMAGE_VIEW_TYPE_1D || View == VK_IMAGE_VIEW_TYPE_1D_ARRAY)
    return VK_IMAGE_TYPE_1D;
  return View == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
}

VkExtent3D ImageShape::getExtent(uint32_t Level) const {
  auto Halve = [&](uint32_t Length) { return std::max(1u, Length >> Level); };
  return {Halve(Extent.width), Halve(Extent.height), Halve(Extent.depth)};
}

uint64_t ImageShape::countTexels(uint32_t Level) const {
  auto [Width, Height, Depth] = getExtent(Level);
  return uint64_t(Width) * Height * Depth * Layers * Samples;
}

uint64_t ImageShape::countWords() const {
  uint64_t Texels = 0;
  for (uint32_t Level = 0; Level < Levels; ++Level)
    Texels += countTexels(Level);
  return Texels * Texel.getWords();
}

VkImageCreateInfo ImageShape::describe(VkImageUsageFlags Usage) const {
  // A shader, and not a transfer, copies the texels of a multisampled image.
  Usage |= Samples > 1 ? VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT
                       : VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                             VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  return {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
          nullptr,
          isCube() ? VkImageCreateFlags(VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT)
                   : 0,
          getType(),
          Texel.Id,
          Extent,
          Levels,
          Layers,
          VkSampleCountFlagBits(Samples),
          VK_IMAGE_TILING_OPTIMAL,
          Usage};
}

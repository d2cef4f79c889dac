//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Chooses the sizes and the first contents of buffers, images and push
// constants, and the settings of samplers.
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "Picture.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include <numeric>

using namespace llvm;
using namespace strut;

using BindingOption = cl::list<std::string>;

static cl::opt<unsigned>
    BufferWords("size", cl::init(1024),
                cl::desc("Words in each buffer (default 1024)"),
                cl::cat(getCategory()));
static BindingOption
    Inputs("input", cl::value_desc("binding=v,..."),
           cl::desc("The first numbers of a buffer or an image; in a buffer, a "
                    "value with a point is a float"),
           cl::cat(getCategory()));
static cl::opt<std::string>
    Pushed("push", cl::value_desc("v,..."),
           cl::desc("The first words of the push constants"),
           cl::cat(getCategory()));
static BindingOption Pictures("image", cl::value_desc("binding=file.png"),
                              cl::desc("The size and the contents of an image"),
                              cl::cat(getCategory()));
static BindingOption
    Extents("extent", cl::value_desc("binding=n,..."),
            cl::desc("An image's length in each dimension (default 4), then "
                     "its layers (default 2)"),
            cl::cat(getCategory()));
static BindingOption
    LevelCounts("levels", cl::value_desc("binding=n"),
                cl::desc("A texture's mip levels (default all, or one with "
                         "-input)"),
                cl::cat(getCategory()));
static BindingOption
    Samplers("sampler", cl::value_desc("binding=setting,..."),
             cl::desc("A sampler's filter, address mode and comparison "
                      "(default linear,clamp,less)"),
             cl::cat(getCategory()));

static constexpr uint32_t DefaultLength = 4, DefaultLayers = 2, CubeFaces = 6;

static bool hasLevels(const Binding &B) {
  return B.getImageUsage() == VK_IMAGE_USAGE_SAMPLED_BIT &&
         B.Shape.Samples == 1;
}

/// A subpass input has the size of the targets.
static bool hasOwnSize(const Binding &B) {
  return B.hasImage() && B.Type != VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
}

/// Returns the last argument of \p Option that is about \p B, or nothing.
static StringRef getArgument(const BindingOption &Option, const Binding &B) {
  for (StringRef Text : reverse(Option))
    if (isNameOf(Text.split('=').first, B))
      return Text;
  return "";
}

static Error checkNames(const BindingOption &Option, const Job &J,
                        StringRef What,
                        function_ref<bool(const Binding &)> Applies) {
  for (StringRef Text : Option)
    if (none_of(J.Bindings, [&](const Binding &B) {
          return isNameOf(Text.split('=').first, B) && Applies(B);
        }))
      return reject(Option, Text, "names no " + What + " of the shader");
  return Error::success();
}

static Error planSampler(Binding &B) {
  // Each list is in the order of Vulkan's enumeration.
  static constexpr StringRef Filters[] = {"nearest", "linear"};
  static constexpr StringRef Addresses[] = {"repeat", "mirror", "clamp",
                                            "border"};
  static constexpr StringRef Comparisons[] = {
      "never",   "less",      "equal",         "less-equal",
      "greater", "not-equal", "greater-equal", "always"};
  VkSamplerCreateInfo &S = B.Sampler;
  S.magFilter = B.ReadsIntegers ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
  S.addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  S.compareOp = VK_COMPARE_OP_LESS;

  StringRef Text = getArgument(Samplers, B);
  SmallVector<StringRef> Settings;
  if (!Text.empty())
    Text.split('=').second.split(Settings, ',');
  for (StringRef Setting : Settings) {
    auto Set = [&](ArrayRef<StringRef> Names, auto &Field) {
      size_t Index = find(Names, Setting) - Names.begin();
      if (Index < Names.size())
        Field = std::decay_t<decltype(Field)>(Index);
      return Index < Names.size();
    };
    if (!Set(Filters, S.magFilter) && !Set(Addresses, S.addressModeU) &&
        !(B.ComparesDepth && Set(Comparisons, S.compareOp)))
      return reject(Samplers, Text,
                    "has '" + Setting +
                        "', which is no setting of this sampler");
  }
  if (B.ReadsIntegers && S.magFilter == VK_FILTER_LINEAR)
    return reject(Samplers, Text, "would filter integers");
  S.minFilter = S.magFilter;
  S.mipmapMode = VkSamplerMipmapMode(S.magFilter);
  S.addressModeW = S.addressModeV = S.addressModeU;
  S.compareEnable = B.ComparesDepth;
  S.maxLod = VK_LOD_CLAMP_NONE;
  if (B.ReadsIntegers)
    S.borderColor = VK_BORDER_COLOR_INT_TRANSPARENT_BLACK;
  return Error::success();
}

static Error planExtent(Binding &B) {
  ImageShape &Shape = B.Shape;
  SmallVector<uint32_t *> Lengths = {&Shape.Extent.width, &Shape.Extent.height,
                                     &Shape.Extent.depth};
  Lengths.truncate(Shape.getType() - VK_IMAGE_TYPE_1D + 1);
  for (uint32_t *Length : Lengths)
    *Length = DefaultLength;
  if (is_contained({VK_IMAGE_VIEW_TYPE_1D_ARRAY, VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                    VK_IMAGE_VIEW_TYPE_CUBE_ARRAY},
                   Shape.View)) {
    Shape.Layers = DefaultLayers;
    Lengths.push_back(&Shape.Layers);
  }

  if (StringRef Text = getArgument(Extents, B); !Text.empty()) {
    auto Counts = parseCounts(Text.split('=').second);
    if (Counts.size() != Lengths.size() || is_contained(Counts, 0))
      return reject(Extents, Text,
                    "needs " + Twine(Lengths.size()) + " counts above 0");
    for (auto [Length, Count] : zip(Lengths, Counts))
      *Length = Count;
  }
  if (Shape.isCube())
    Shape.Layers = SaturatingMultiply(Shape.Layers, CubeFaces);
  return Error::success();
}

static Error planLevels(Binding &B) {
  auto [Width, Height, Depth] = B.Shape.Extent;
  uint32_t All = bit_width(std::max({Width, Height, Depth}));
  StringRef Text = getArgument(LevelCounts, B);
  if (Text.empty())
    B.Shape.Levels = getArgument(Inputs, B).empty() ? All : 1;
  else if (!to_integer(Text.split('=').second, B.Shape.Levels, 10) ||
           B.Shape.Levels < 1 || B.Shape.Levels > All)
    return reject(LevelCounts, Text, "needs a count from 1 to " + Twine(All));
  return Error::success();
}

static Error planImage(Binding &B, const Job &J) {
  VkExtent3D &Extent = B.Shape.Extent;
  if (!hasOwnSize(B))
    Extent = {J.TargetSize.width, J.TargetSize.height, 1};
  else if (Error Failure = planExtent(B))
    return Failure;

  if (StringRef Text = getArgument(Pictures, B); !Text.empty()) {
    Expected<Picture> P = Picture::read(Text.split('=').second);
    if (!P)
      return P.takeError();
    if (hasOwnSize(B) && getArgument(Extents, B).empty()) {
      Extent.width = P->Width;
      if (B.Shape.getType() != VK_IMAGE_TYPE_1D)
        Extent.height = P->Height;
    }
    if (P->Width != Extent.width || P->Height != Extent.height)
      return reject(Pictures, Text,
                    "is not " + Twine(Extent.width) + " by " +
                        Twine(Extent.height) + " pixels");
  }
  if (B.Shape.isCube() && Extent.width != Extent.height)
    return createStringError("the faces of " + B.getName() + " are not square");
  if (hasLevels(B))
    if (Error Failure = planLevels(B))
      return Failure;
  B.Words = B.Shape.countWords();
  return Error::success();
}

Error strut::planResources(Job &J) {
  if (BufferWords == 0)
    return createStringError("-size takes at least one word");
  if (Error Failure = checkNames(Extents, J, "resizable image", hasOwnSize))
    return Failure;
  if (Error Failure = checkNames(LevelCounts, J, "mipmapped image", hasLevels))
    return Failure;
  if (Error Failure =
          checkNames(Samplers, J, "sampler", std::mem_fn(&Binding::hasSampler)))
    return Failure;
  if (Error Failure = checkNames(Pictures, J, "image", [](const Binding &B) {
        return B.hasImage() && B.Shape.Texel.Bits[0] <= 32;
      }))
    return Failure;

  for (Binding &B : J.Bindings) {
    if (B.hasBuffer())
      B.Words =
          BufferWords.getNumOccurrences()
              ? BufferWords
              : std::max<uint64_t>(BufferWords, divideCeil(B.DeclaredBytes, 4));
    if (B.hasImage())
      if (Error Failure = planImage(B, J))
        return Failure;
    if (B.hasSampler())
      if (Error Failure = planSampler(B))
        return Failure;
  }
  for (const Shader &S : J.Shaders) {
    J.PushBytes = std::max(J.PushBytes, S.PushBytes);
    if (S.UsesAddresses)
      J.MemoryWords = BufferWords;
  }
  return Error::success();
}

static uint32_t getDefault(const Binding &B, uint32_t Index) {
  if (B.Set == 0 && B.Number == 0 && (B.hasBuffer() || B.Writers))
    return 0;
  const Format &Texel = B.Shape.Texel;
  if (B.hasBuffer() || Texel.isInteger())
    return Index;
  return bit_cast<uint32_t>(Texel.isFraction() ? Index % 256 / 255.f
                                               : float(Index));
}

static Error fill(Binding &B) {
  B.Contents.assign(B.Count, std::vector<uint32_t>(B.Words));
  StringRef Text = getArgument(Pictures, B);
  if (Text.empty()) {
    for (auto [Step, Words] : enumerate(B.Contents))
      for (auto [Index, Word] : enumerate(Words))
        Word = getDefault(B, 1000 * (B.First + Step) + Index);
    return Error::success();
  }
  Expected<Picture> P = Picture::read(Text.split('=').second);
  if (!P)
    return P.takeError();
  for (std::vector<uint32_t> &Words : B.Contents)
    P->toTexels(B.Shape, Words);
  return Error::success();
}

static Error applyInput(StringRef Text, Job &J) {
  auto [Name, List] = Text.split('=');
  if (Name == "memory" &&
      parseWords(List, std::nullopt, J.Memory, &J.Addresses))
    return Error::success();
  for (Binding &B : J.Bindings) {
    if (!isNameOf(Name, B))
      continue;
    std::vector<uint32_t> &Words = B.Contents[0];
    auto Kind = B.hasImage() ? std::optional(B.Shape.Texel.Kind) : std::nullopt;
    if (!parseWords(List, Kind, Words, B.hasBuffer() ? &J.Addresses : nullptr))
      break;
    if (B.Shape.Texel.isDepth() && !all_of(Words, [](uint32_t Word) {
          return bit_cast<float>(Word) >= 0 && bit_cast<float>(Word) <= 1;
        }))
      return reject(Inputs, Text, "has a depth that is not from 0 to 1");
    return Error::success();
  }
  return reject(Inputs, Text,
                "does not fit a buffer or an image of the shader");
}

Error strut::fillResources(Job &J) {
  for (Binding &B : J.Bindings)
    if (Error Failure = fill(B))
      return Failure;
  J.Memory.resize(J.MemoryWords);
  std::iota(J.Memory.begin(), J.Memory.end(), 0);
  for (StringRef Text : Inputs)
    if (Error Failure = applyInput(Text, J))
      return Failure;

  J.PushConstants.resize(divideCeil(J.PushBytes, 4));
  std::iota(J.PushConstants.begin(), J.PushConstants.end(), 0);
  if (Pushed.getNumOccurrences() &&
      !parseWords(Pushed, std::nullopt, J.PushConstants, &J.Addresses))
    return reject(Pushed, Pushed, "does not fit the push constants");
  // On a software device, a made-up address would crash this program.
  if (J.Memory.empty() != J.Addresses.empty())
    return createStringError(
        J.Memory.empty() ? "'address' is given, but the shader uses none"
                         : "the shader uses addresses, so -push or -input has "
                           "to give it 'address'");
  return Error::success();
}

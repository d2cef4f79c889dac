//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads and writes PNG files with libpng. A byte is an integer channel as it
// is, and any other in 255ths.
//
//===----------------------------------------------------------------------===//

#include "Picture.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MemoryBuffer.h"
#include <cmath>
#include <png.h>

using namespace llvm;
using namespace strut;

/// A small file can claim any size. This is 16,384 pixels squared.
static constexpr uint64_t MaxPixels = 1 << 28;

static Error explain(StringRef File, const png_image &Image) {
  return createFileError(File, createStringError(Twine(Image.message)));
}

Expected<Picture> Picture::read(StringRef File) {
  auto Contents = MemoryBuffer::getFile(File);
  if (!Contents)
    return createFileError(File, Contents.getError());
  png_image Image = {nullptr, PNG_IMAGE_VERSION};
  if (!png_image_begin_read_from_memory(&Image, (*Contents)->getBufferStart(),
                                        (*Contents)->getBufferSize()))
    return explain(File, Image);
  if (uint64_t(Image.width) * Image.height > MaxPixels) {
    png_image_free(&Image);
    return createFileError(File, createStringError("the picture is too large"));
  }
  Image.format = PNG_FORMAT_RGBA;
  // Otherwise libpng takes 16 bits as linear light, and brightens them.
  Image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  Picture P = {Image.width, Image.height};
  P.Pixels.resize(P.Width * P.Height);
  if (!png_image_finish_read(&Image, nullptr, P.Pixels.data(), 0, nullptr))
    return explain(File, Image);
  return P;
}

Error Picture::write(StringRef File) const {
  png_image Image = {nullptr, PNG_IMAGE_VERSION, Width, Height,
                     PNG_FORMAT_RGBA};
  png_alloc_size_t Size = PNG_IMAGE_PNG_SIZE_MAX(Image);
  std::vector<char> Bytes(Size);
  if (!png_image_write_to_memory(&Image, Bytes.data(), &Size, false,
                                 Pixels.data(), 0, nullptr))
    return explain(File, Image);
  return writeToOutput(File, [&](raw_ostream &OS) {
    OS.write(Bytes.data(), Size);
    return Error::success();
  });
}

static uint8_t toByte(uint32_t Word, Number Kind) {
  double Value = Kind == Number::UInt   ? Word
                 : Kind == Number::SInt ? double(int32_t(Word))
                                        : 255.0 * bit_cast<float>(Word);
  // `fmax` turns a NaN into 0.
  return std::lround(std::fmin(std::fmax(Value, 0), 255));
}

Picture Picture::fromTexels(const ImageShape &Shape, ArrayRef<uint32_t> Words) {
  Picture P = {Shape.Extent.width, Shape.Extent.height};
  P.Pixels.assign(size_t(P.Width) * P.Height, {0, 0, 0, 255});
  for (auto &Pixel : P.Pixels)
    for (unsigned C = 0; C < Shape.Texel.getWords(); ++C)
      Pixel[C] = toByte(Words.consume_front(), Shape.Texel.Kind);
  return P;
}

/// Returns channel \p C at \p X and \p Y of \p P, when it is shrunk to \p Size.
static double shrink(const Picture &P, VkExtent3D Size, size_t X, size_t Y,
                     unsigned C) {
  size_t Left = X * P.Width / Size.width,
         Right = (X + 1) * P.Width / Size.width;
  size_t Top = Y * P.Height / Size.height,
         Bottom = (Y + 1) * P.Height / Size.height;
  double Sum = 0;
  for (size_t Row = Top; Row < Bottom; ++Row)
    for (size_t Column = Left; Column < Right; ++Column)
      Sum += P.Pixels[Row * P.Width + Column][C];
  return Sum / ((Right - Left) * (Bottom - Top));
}

void Picture::toTexels(const ImageShape &Shape,
                       MutableArrayRef<uint32_t> Words) const {
  for (uint32_t Level = 0; Level < Shape.Levels; ++Level) {
    VkExtent3D Size = Shape.getExtent(Level);
    for (uint64_t I = 0, E = Shape.countTexels(Level); I < E; ++I)
      for (unsigned C = 0; C < Shape.Texel.getWords(); ++C) {
        double Mean = shrink(*this, Size, I % Size.width,
                             I / Size.width % Size.height, C);
        Words.consume_front() = Shape.Texel.isInteger()
                                    ? std::lround(Mean)
                                    : bit_cast<uint32_t>(float(Mean / 255));
      }
  }
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// PNG files, and their pixels as the texels of an image.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_RUN_SHADER_PICTURE_H
#define STRUT_LLVM_TOOLS_RUN_SHADER_PICTURE_H

#include "Format.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace strut {

struct Picture {
  static llvm::Expected<Picture> read(llvm::StringRef File);
  llvm::Error write(llvm::StringRef File) const;

  /// Takes the first layer of an image's first level.
  static Picture fromTexels(const ImageShape &Shape,
                            llvm::ArrayRef<uint32_t> Words);
  /// Fills each layer, slice and sample of an image of the picture's size. A
  /// texel of a higher level is the mean of the pixels that it covers.
  void toTexels(const ImageShape &Shape,
                llvm::MutableArrayRef<uint32_t> Words) const;

  uint32_t Width = 0, Height = 0;
  std::vector<std::array<uint8_t, 4>> Pixels;
};

} // namespace strut

#endif // STRUT_LLVM_TOOLS_RUN_SHADER_PICTURE_H

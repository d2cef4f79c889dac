//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An image on a device, and the way of its texels there and back.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_RUN_SHADER_IMAGE_H
#define STRUT_LLVM_TOOLS_RUN_SHADER_IMAGE_H

#include "Submission.h"

namespace strut {

/// It is always in the general layout, and lasts as long as its submission.
class DeviceImage {
public:
  DeviceImage(Submission &Work, const ImageShape &Shape,
              VkImageUsageFlags Usage);

  VkImageView getView() const { return View; }
  const ImageShape &getShape() const { return Shape; }

  void upload(llvm::ArrayRef<uint32_t> Words) const;
  /// Fills \p Words when the submission finishes.
  void download(std::vector<uint32_t> &Words) const;

private:
  VkImageSubresourceRange getRange() const;
  VkImageView createView(VkImageViewType Type) const;
  HostBuffer createStaging() const;
  std::vector<VkBufferImageCopy> getRegions() const;
  void copySamples(HostBuffer Buffer, bool ToImage) const;

  Submission &Work;
  ImageShape Shape;
  VkImage Handle;
  VkImageView View;
};

} // namespace strut

#endif // STRUT_LLVM_TOOLS_RUN_SHADER_IMAGE_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Records the commands of a draw.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_RUN_SHADER_DRAW_H
#define STRUT_LLVM_TOOLS_RUN_SHADER_DRAW_H

#include "Image.h"
#include "Job.h"

namespace strut {

/// \p SubpassInputs are by index. The targets of \p J get their pixels when
/// \p Work finishes.
void draw(Job &J, Submission &Work, VkPipelineLayout Layout,
          const std::map<uint32_t, DeviceImage> &SubpassInputs);

} // namespace strut

#endif // STRUT_LLVM_TOOLS_RUN_SHADER_DRAW_H

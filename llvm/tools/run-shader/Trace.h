//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Records the commands that build the scene, and that trace rays through it.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_RUN_SHADER_TRACE_H
#define STRUT_LLVM_TOOLS_RUN_SHADER_TRACE_H

#include "Job.h"
#include "Submission.h"

namespace strut {

VkAccelerationStructureKHR buildScene(Submission &Work);

void trace(const Job &J, Submission &Work, VkPipelineLayout Layout);

} // namespace strut

#endif // STRUT_LLVM_TOOLS_RUN_SHADER_TRACE_H

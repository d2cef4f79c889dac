//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds out how a module samples its images, which their types do not say.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_RUN_SHADER_SAMPLING_H
#define STRUT_LLVM_TOOLS_RUN_SHADER_SAMPLING_H

#include "Module.h"
#include "llvm/ADT/DenseSet.h"

namespace strut {

/// Each set has the ids of variables, both images and samplers, among others.
struct Sampling {
  explicit Sampling(const SPIRVModule &M);

  llvm::DenseSet<uint32_t> ComparesDepth;
  llvm::DenseSet<uint32_t> ReadsIntegers;
};

} // namespace strut

#endif // STRUT_LLVM_TOOLS_RUN_SHADER_SAMPLING_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The passes over the `llvm.genx.rdregion*` and `llvm.genx.wrregion*`
// intrinsics. See docs/genx-regions.md.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TARGET_GENX_GENXPASSES_H
#define STRUT_LLVM_TARGET_GENX_GENXPASSES_H

#include "llvm/IR/PassManager.h"

namespace llvm {

class PassBuilder;

/// Merges chains of region reads and writes. Warns of a malformed region, and
/// leaves it alone.
struct GenXRegionCollapsingPass : PassInfoMixin<GenXRegionCollapsingPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
};

/// Turns regions into plain vector instructions. A malformed one is an error.
struct GenXLowerRegionsPass : PassInfoMixin<GenXLowerRegionsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
  static bool isRequired() { return true; }
};

/// Makes these passes known to \p PB by their `-passes=` names.
void registerGenXPasses(PassBuilder &PB);

} // namespace llvm

#endif // STRUT_LLVM_TARGET_GENX_GENXPASSES_H

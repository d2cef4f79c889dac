//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Passes that `-fclangir` adds to LLVM's pipeline, to make calls cheaper to
// compile and to run.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TRANSFORMS_CALLS_PASSES_H
#define STRUT_LLVM_TRANSFORMS_CALLS_PASSES_H

#include "llvm/IR/PassManager.h"

namespace llvm {

class PassBuilder;

/// Marks a local function `alwaysinline` if the inliner would put it into its
/// only caller. It is then simplified once, and not again for each caller
/// above.
struct MarkOnlyCallsPass : PassInfoMixin<MarkOnlyCallsPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Passes the address of a `byval` argument, and no copy, where the callee
/// cannot tell.
struct ByValInPlacePass : PassInfoMixin<ByValInPlacePass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
};

/// Splits a load from a `byval` parameter that lies across two of the stores
/// with which the caller has just copied it.
struct SplitByValLoadsPass : PassInfoMixin<SplitByValLoadsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
};

/// Adds the passes to the default pipelines of \p PB, from `-O1` on.
void addCallPasses(PassBuilder &PB);
/// Gives the passes their names in a pipeline's text.
void registerCallPasses(PassBuilder &PB);

} // namespace llvm

#endif // STRUT_LLVM_TRANSFORMS_CALLS_PASSES_H

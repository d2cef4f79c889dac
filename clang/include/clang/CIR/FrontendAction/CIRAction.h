//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The front-end action behind `-fclangir` and `-emit-cir`.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_FRONTENDACTION_CIRACTION_H
#define STRUT_CLANG_CIR_FRONTENDACTION_CIRACTION_H

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace clang {
class CompilerInstance;
class FrontendAction;
} // namespace clang

namespace cir {

/// What a job does with MLIR beyond the compiler's own pipeline.
struct StepOptions {
  bool runsPasses() const { return !pipelines.empty() || !plugins.empty(); }

  std::vector<std::string> pipelines, plugins;
  /// The output of `-emit-cir`, or the input that is marked as CIR, is in
  /// MLIR's core dialects.
  bool emitsCore = false, readsCore = false;
  /// How many threads may work on a file, if it is to be split. Zero stands for
  /// one on each core.
  std::optional<unsigned> threads;
  /// About how many instructions make a file worth splitting.
  unsigned splitSize = 3000;
};

/// Returns whether the job is a shader's way through CIR.
bool compilesShader(const clang::CompilerInstance &compiler);

/// Returns the action for a job that makes code through CIR, from a source or
/// from CIR text. Returns null for any other job, such as preprocessing.
std::unique_ptr<clang::FrontendAction>
createCIRAction(clang::CompilerInstance &compiler,
                const StepOptions &steps = {});

} // namespace cir

#endif // STRUT_CLANG_CIR_FRONTENDACTION_CIRACTION_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The passes from CIR to CIR, and the pipeline that the compiler runs.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_TRANSFORMS_PASSES_H
#define STRUT_CLANG_CIR_TRANSFORMS_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace cir {

#define GEN_PASS_DECL
#include "clang/CIR/Transforms/Passes.h.inc"

/// Adds the passes that make a module ready for `emitLLVM`. They leave a module
/// that is ready as it is.
void buildLoweringPipeline(mlir::OpPassManager &passes);

/// Sets the `cir.triple` of a module that was read from text, and a data layout
/// that agrees with it, since a hand-written one is partial or absent. Fails if
/// \p triple names no target.
llvm::LogicalResult setTarget(mlir::ModuleOp module, llvm::StringRef triple);

/// Registers every pass from CIR to CIR under its name.
void registerPasses();

} // namespace cir

#endif // STRUT_CLANG_CIR_TRANSFORMS_PASSES_H

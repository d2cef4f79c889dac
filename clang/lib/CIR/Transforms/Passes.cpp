//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The compiler's pipeline, and the registration of the passes.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "clang/CIR/Transforms/CallConvLowering.h"

namespace cir {
#define GEN_PASS_REGISTRATION
#include "clang/CIR/Transforms/Passes.h.inc"
} // namespace cir

void cir::buildLoweringPipeline(mlir::OpPassManager &passes) {
  // Preparing makes calls, which the calling convention then applies to.
  passes.addPass(createLoweringPrepare());
  passes.addPass(createCallConvLoweringPass(/*classifyScalars=*/true));
}

void cir::registerPasses() {
  registerCIRPasses();
  registerCallConvLoweringPass();
}

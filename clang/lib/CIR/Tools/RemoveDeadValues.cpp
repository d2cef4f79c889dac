//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// remove-dead-values for CIR, where it works inside each function. MLIR's pass
// changes a signature without the nested returns or the recorded ABI, and
// erases the arguments that an unchanged signature still needs.
//
//===----------------------------------------------------------------------===//

#include "RemoveDeadValues.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassReplacement.h"
#include "mlir/Transforms/Passes.h"
#include "mlir/Transforms/RegionUtils.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"

using namespace cir;

namespace {
struct RemoveDeadValues : mlir::ReplacementPass<RemoveDeadValues> {
  RemoveDeadValues() : ReplacementPass(mlir::createRemoveDeadValuesPass()) {}
  void runOnOperation() override;

  Option<bool> canonicalize{
      *this, "canonicalize", llvm::cl::init(true),
      llvm::cl::desc("Canonicalize the region branch ops of other dialects")};
};
} // namespace

void RemoveDeadValues::runOnOperation() {
  bool hasCIR = false;
  mlir::IRRewriter rewriter(&getContext());
  getOperation()->walk([&](FuncOp function) {
    hasCIR = true;
    (void)mlir::simplifyRegions(rewriter, function.getBody(),
                                /*mergeBlocks=*/false);
  });
  if (hasCIR)
    return;

  std::unique_ptr<mlir::Pass> stock = mlir::createRemoveDeadValuesPass();
  (void)stock->initializeOptions(
      canonicalize ? "canonicalize=true" : "canonicalize=false",
      [](const llvm::Twine &) { return llvm::failure(); });
  mlir::OpPassManager passes(getOperation()->getName());
  passes.addPass(std::move(stock));
  if (failed(runPipeline(passes, getOperation())))
    signalPassFailure();
}

std::unique_ptr<mlir::Pass> cir::createRemoveDeadValuesPass() {
  return std::make_unique<RemoveDeadValues>();
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// MLIR's remove-dead-values, made to leave valid CIR. The stock pass changes a
// private function's signature without its nested returns or its recorded ABI,
// and stands `ub.poison` in for a dead operand, which may be `noundef`.
//
//===----------------------------------------------------------------------===//

#include "RemoveDeadValues.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassReplacement.h"
#include "mlir/Transforms/Passes.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"

using namespace cir;

namespace {
struct RemoveDeadValues : mlir::ReplacementPass<RemoveDeadValues> {
  RemoveDeadValues() : ReplacementPass(mlir::createRemoveDeadValuesPass()) {}
  void runOnOperation() override;

  Option<bool> canonicalize{*this, "canonicalize", llvm::cl::init(true),
                            llvm::cl::desc("Canonicalize region branch ops")};
};
} // namespace

void RemoveDeadValues::runOnOperation() {
  mlir::Operation *root = getOperation();
  // The stock pass keeps the signatures of public functions.
  llvm::SmallVector<std::pair<FuncOp, mlir::StringAttr>> visibilities;
  root->walk([&](FuncOp function) {
    if (!function.isDeclaration() && function.getSymVisibility())
      visibilities.emplace_back(
          function,
          mlir::cast<mlir::StringAttr>(function.removeSymVisibilityAttr()));
  });

  std::unique_ptr<mlir::Pass> stock = mlir::createRemoveDeadValuesPass();
  (void)stock->initializeOptions(
      canonicalize ? "canonicalize=true" : "canonicalize=false",
      [](const llvm::Twine &) { return llvm::failure(); });
  mlir::OpPassManager passes(root->getName());
  passes.addPass(std::move(stock));
  if (failed(runPipeline(passes, root)))
    return signalPassFailure();

  for (auto [function, visibility] : visibilities)
    function.setSymVisibilityAttr(visibility);
  mlir::IRRewriter rewriter(&getContext());
  root->walk([&](mlir::ub::PoisonOp op) {
    if (!op->getParentOfType<FuncOp>() || !isValueType(op.getType()))
      return;
    rewriter.setInsertionPoint(op);
    rewriter.replaceOpWithNewOp<ConstantOp>(op, getZeroAttr(op.getType()));
  });
}

std::unique_ptr<mlir::Pass> cir::createRemoveDeadValuesPass() {
  return std::make_unique<RemoveDeadValues>();
}

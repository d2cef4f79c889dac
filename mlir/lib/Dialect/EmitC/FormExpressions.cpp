//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The `form-expressions` pass, which takes in members of struct values and
// leaves members of lvalues where they are.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/EmitC/StructValues.h"
#include "mlir/Dialect/EmitC/Transforms/Passes.h"
#include "mlir/Dialect/EmitC/Transforms/Transforms.h"
#include "mlir/Pass/PassReplacement.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::emitc;

static bool canBecomeExpression(Operation *op) {
  if (isa<MemberOp>(op) && isa<LValueType>(op->getOperand(0).getType()))
    return false;
  // An expression would need a variable for the result.
  if (isUnusedResultStructCall(op))
    return false;
  return isa<CExpressionInterface>(op) && op->getNumResults() == 1 &&
         !op->getParentOfType<ExpressionOp>();
}

namespace {
struct FormExpressions : ReplacementPass<FormExpressions> {
  FormExpressions() : ReplacementPass(createFormExpressionsPass()) {}

  void runOnOperation() override {
    OpBuilder builder(&getContext());
    getOperation()->walk([&](Operation *op) {
      if (canBecomeExpression(op))
        createExpression(op, builder);
    });

    RewritePatternSet patterns(&getContext());
    populateExpressionPatterns(patterns);
    if (failed(applyPatternsGreedily(getOperation(), std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace

std::unique_ptr<Pass> emitc::createFormExpressionsWithMembersPass() {
  return std::make_unique<FormExpressions>();
}

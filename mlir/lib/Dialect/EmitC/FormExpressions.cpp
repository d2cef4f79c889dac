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
// MLIR 22 takes `emitc.call` to be free of side effects. Its patterns copy a
// call into each expression that uses it, and its emitter moves one to its only
// use. This pass allows that only where it cannot be observed.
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

static bool hasCall(ExpressionOp expression) {
  return !expression.getRegion().getOps<CallOp>().empty();
}

static bool hasOneOp(ExpressionOp expression) {
  return llvm::hasSingleElement(
      expression.getRegion().front().without_terminator());
}

/// Returns whether it makes no difference if a call runs before or after `op`.
static bool commutesWithCalls(Operation *op) {
  if (auto expression = dyn_cast<ExpressionOp>(op))
    return !expression.hasSideEffects() && !hasCall(expression);
  // These only name a value or a place.
  return isa<DereferenceOp, GetGlobalOp, LiteralOp, MemberOp, SubscriptOp>(op);
}

/// Returns whether C finds the place `lvalue` without reading memory.
static bool isFixedPlace(Value lvalue) {
  Operation *op = lvalue.getDefiningOp();
  while (isa_and_present<MemberOp, SubscriptOp>(op))
    op = op->getOperand(0).getDefiningOp();
  return !isa_and_present<MemberOfPtrOp>(op);
}

/// Returns whether C would evaluate an expression in the place of `use` exactly
/// once, and ahead of the effects of its user.
static bool isEvaluatedOnce(OpOperand &use) {
  Operation *user = use.getOwner();
  if (auto expression = dyn_cast<ExpressionOp>(user)) {
    Value argument = expression.getRegion().getArgument(use.getOperandNumber());
    return hasOneOp(expression) && argument.hasOneUse() &&
           isEvaluatedOnce(*argument.use_begin());
  }
  if (isa<ConditionalOp, LogicalAndOp, LogicalOrOp>(user))
    return use.getOperandNumber() == 0;
  if (auto assign = dyn_cast<AssignOp>(user))
    return isFixedPlace(assign.getVar());
  // An opaque callee may be a macro.
  if (isa<CExpressionInterface>(user))
    return !isa<CallOpaqueOp>(user);
  return isa<IfOp, SwitchOp>(user) ||
         (user->hasTrait<OpTrait::ReturnLike>() && !isa<YieldOp>(user));
}

/// Returns whether `call` may go wherever the expressions around its result
/// take it: it would still run once, and in the same order.
static bool canMoveToUse(ExpressionOp call) {
  Operation *carrier = call;
  for (Operation *op = call->getNextNode(); op; op = op->getNextNode()) {
    if (!carrier->hasOneUse())
      return false;
    OpOperand &use = *carrier->use_begin();
    if (op == use.getOwner()) {
      if (!isEvaluatedOnce(use))
        return false;
      carrier = op;
    }
    if (!commutesWithCalls(op))
      return op == carrier;
  }
  return false;
}

/// Hides `call` from its users behind an op that the patterns cannot see
/// through, and returns that op.
static CallOpaqueOp insertBarrier(ExpressionOp call) {
  OpBuilder builder(call.getContext());
  builder.setInsertionPointAfter(call);
  auto barrier = CallOpaqueOp::create(builder, call.getLoc(), call.getType(),
                                      "barrier", call.getResult());
  call.getResult().replaceAllUsesExcept(barrier.getResult(0), barrier);
  return barrier;
}

static void removeBarrier(CallOpaqueOp barrier) {
  barrier->replaceAllUsesWith(barrier->getOperands());
  barrier.erase();
}

/// Makes a statement again of the one op in `expression`. To mark it `noinline`
/// would not do, as MLIR 22 does not print that.
static void unwrap(ExpressionOp expression) {
  Block &body = expression.getRegion().front();
  Operation *yield = body.getTerminator();
  IRRewriter rewriter(expression.getContext());
  rewriter.inlineBlockBefore(&body, expression, expression.getOperands());
  rewriter.replaceOp(expression, yield->getOperands());
  rewriter.eraseOp(yield);
}

/// An expression's text names its arguments after its operands, so one with the
/// same operand twice would not parse.
static void mergeRepeatedOperands(ExpressionOp expression) {
  Block &body = expression.getRegion().front();
  llvm::SmallDenseMap<Value, Value> arguments;
  BitVector repeated(body.getNumArguments());
  for (BlockArgument argument : body.getArguments()) {
    unsigned index = argument.getArgNumber();
    auto [first, isNew] =
        arguments.try_emplace(expression->getOperand(index), argument);
    repeated[index] = !isNew;
    if (!isNew)
      argument.replaceAllUsesWith(first->second);
  }
  expression->eraseOperands(repeated);
  body.eraseArguments(repeated);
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

    SmallVector<ExpressionOp> fixedCalls;
    getOperation()->walk([&](ExpressionOp expression) {
      // The condition of a loop is printed in its place, and must stay inline.
      auto loop = dyn_cast<DoOp>(expression->getParentOp());
      if (loop && expression->getParentRegion() == &loop.getConditionRegion())
        return;
      if (hasCall(expression) && !canMoveToUse(expression))
        fixedCalls.push_back(expression);
    });
    SmallVector<CallOpaqueOp> barriers;
    for (ExpressionOp call : fixedCalls) {
      if (call->hasOneUse() && hasOneOp(call))
        unwrap(call);
      else
        barriers.push_back(insertBarrier(call));
    }

    RewritePatternSet patterns(&getContext());
    populateExpressionPatterns(patterns);
    if (failed(applyPatternsGreedily(getOperation(), std::move(patterns))))
      signalPassFailure();
    llvm::for_each(barriers, removeBarrier);
    getOperation()->walk(mergeRepeatedOperands);
  }
};
} // namespace

std::unique_ptr<Pass> emitc::createFormExpressionsWithMembersPass() {
  return std::make_unique<FormExpressions>();
}

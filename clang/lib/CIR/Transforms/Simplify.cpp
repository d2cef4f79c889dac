//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// cir-canonicalize and cir-simplify. They rewrite chosen ops where they stand,
// and leave blocks alone: a label or a case may be the only way into one.
//
//===----------------------------------------------------------------------===//

#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Transforms/Passes.h"

namespace cir {
#define GEN_PASS_DEF_CIRCANONICALIZE
#define GEN_PASS_DEF_CIRSIMPLIFY
#include "clang/CIR/Transforms/Passes.h.inc"
} // namespace cir

using namespace cir;
using llvm::LogicalResult;
using mlir::Operation;
using mlir::PatternRewriter;

template <typename... Ends> static bool holdsOnly(mlir::Region &region) {
  return region.empty() ||
         (region.hasOneBlock() && mlir::isa<Ends...>(region.front().front()));
}

static LogicalResult eraseEmptySwitch(SwitchOp op, PatternRewriter &rewriter) {
  if (!holdsOnly<YieldOp, BreakOp>(op.getBody()))
    return llvm::failure();
  rewriter.eraseOp(op);
  return llvm::success();
}

static LogicalResult simplifyBoolSelect(SelectOp op,
                                        PatternRewriter &rewriter) {
  auto getTruth = [](mlir::Value value) {
    auto constant = value.getDefiningOp<ConstantOp>();
    return constant ? mlir::dyn_cast<BoolAttr>(constant.getValue()) : nullptr;
  };
  BoolAttr onTrue = getTruth(op.getTrueValue());
  BoolAttr onFalse = getTruth(op.getFalseValue());
  if (!onTrue || !onFalse || onTrue == onFalse)
    return llvm::failure();
  if (onTrue.getValue())
    rewriter.replaceOp(op, op.getCondition());
  else
    rewriter.replaceOpWithNewOp<NotOp>(op, op.getCondition());
  return llvm::success();
}

static bool listsValues(CaseOp label) {
  return label && (label.getKind() == CaseOpKind::Equal ||
                   label.getKind() == CaseOpKind::Anyof);
}

static bool fallsStraightThrough(CaseOp label) {
  return listsValues(label) && holdsOnly<YieldOp>(label.getCaseRegion());
}

/// Gives \p op the values of the run of empty cases that falls into it.
static LogicalResult mergeCases(CaseOp op, PatternRewriter &rewriter) {
  if (!listsValues(op) ||
      (fallsStraightThrough(op) &&
       listsValues(mlir::dyn_cast<CaseOp>(op->getNextNode()))))
    return llvm::failure();
  auto values = llvm::to_vector(llvm::reverse(op.getValue()));
  auto getPrevious = [&] {
    return mlir::dyn_cast_or_null<CaseOp>(op->getPrevNode());
  };
  if (!fallsStraightThrough(getPrevious()))
    return llvm::failure();
  do {
    llvm::append_range(values, llvm::reverse(getPrevious().getValue()));
    rewriter.eraseOp(getPrevious());
  } while (fallsStraightThrough(getPrevious()));
  std::reverse(values.begin(), values.end());
  rewriter.modifyOpInPlace(op, [&] {
    op.setKind(CaseOpKind::Anyof);
    op.setValueAttr(rewriter.getArrayAttr(values));
  });
  return llvm::success();
}

static LogicalResult foldSplat(VecSplatOp op, PatternRewriter &rewriter) {
  auto element = op.getValue().getDefiningOp<ConstantOp>();
  VectorType type = op.getType();
  if (!element || type.getIsScalable())
    return llvm::failure();
  llvm::SmallVector<mlir::Attribute> elements(type.getSize(),
                                              element.getValue());
  rewriter.replaceOpWithNewOp<ConstantOp>(
      op, ConstVectorAttr::get(type, rewriter.getArrayAttr(elements)));
  return llvm::success();
}

/// Applies \p patterns, and the folds, to the ops in \p root that \p isChosen,
/// and erases the constants that this leaves unused.
static void rewrite(Operation *root, mlir::RewritePatternSet patterns,
                    llvm::function_ref<bool(Operation *)> isChosen) {
  mlir::FrozenRewritePatternSet frozen(std::move(patterns));
  root->walk<mlir::WalkOrder::PreOrder>([&](FuncOp function) {
    llvm::SmallVector<Operation *> ops;
    llvm::DenseSet<Operation *> idleConstants;
    function.getBody().walk([&](Operation *op) {
      if (isChosen(op))
        ops.push_back(op);
      else if (mlir::isa<ConstantOp>(op) && op->use_empty())
        idleConstants.insert(op);
    });
    // This fails only to say that it stopped before a fixed point.
    (void)mlir::applyOpPatternsGreedily(
        ops, frozen,
        mlir::GreedyRewriteConfig()
            .setScope(&function.getBody())
            .setStrictness(mlir::GreedyRewriteStrictness::ExistingAndNewOps));
    function.getBody().walk([&](ConstantOp constant) {
      if (constant->use_empty() && !idleConstants.contains(constant))
        constant.erase();
    });
    return mlir::WalkResult::skip();
  });
}

namespace {
struct CanonicalizePass : impl::CIRCanonicalizeBase<CanonicalizePass> {
  void runOnOperation() override {
    mlir::RewritePatternSet patterns(&getContext());
    patterns.add(BrOp::canonicalize);
    patterns.add(ScopeOp::canonicalize);
    patterns.add(eraseEmptySwitch);
    rewrite(getOperation(), std::move(patterns), [](Operation *op) {
      // Declarations and reads stay, even if unused, as they are in the source.
      return mlir::isa<BrOp, ScopeOp, SwitchOp>(op) ||
             (op->getNumOperands() && op->getNumResults() &&
              !op->getNumRegions() && mlir::isMemoryEffectFree(op));
    });
  }
};

struct SimplifyPass : impl::CIRSimplifyBase<SimplifyPass> {
  void runOnOperation() override {
    mlir::RewritePatternSet patterns(&getContext());
    patterns.add(TernaryOp::canonicalize);
    patterns.add(simplifyBoolSelect);
    patterns.add(mergeCases);
    patterns.add(foldSplat);
    rewrite(getOperation(), std::move(patterns),
            llvm::IsaPred<TernaryOp, SelectOp, CaseOp, VecSplatOp>);
  }
};
} // namespace

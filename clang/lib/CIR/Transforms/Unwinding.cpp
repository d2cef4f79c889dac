//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Spells unwinding as ordinary control flow: a call holds it, and a test of
// `cir.unwinding` follows. So no later step needs a second kind of call.
//
//===----------------------------------------------------------------------===//

#include "Unwinding.h"
#include "mlir/IR/IRMapping.h"

using namespace cir;

static constexpr llvm::StringLiteral padPrefix = ".unwind.";

static bool mayUnwind(CallOp call) {
  auto attrs =
      call->getAttrOfType<LLVMAttrsAttr>(CIRDialect::llvmAttrsAttrName);
  return !call.getNothrow() && !call.getMusttail() &&
         call.getSideEffect().value_or(SideEffect::All) == SideEffect::All &&
         !(attrs && attrs.getEntries().contains("nounwind"));
}

/// Goes on in a new region that runs if \p condition holds.
static void beginIf(mlir::OpBuilder &builder, mlir::Value condition) {
  builder.createBlock(
      &IfOp::create(builder, condition.getLoc(), condition).getThenRegion());
}

/// Starts a pad in \p scope: a block that only a jump to \p label leads into.
static mlir::OpBuilder beginPad(CleanupScopeOp scope, mlir::StringAttr label) {
  auto builder = mlir::OpBuilder::atBlockBegin(&scope.getBodyRegion().front());
  auto never = BoolAttr::get(BoolType::get(scope.getContext()), false);
  beginIf(builder, ConstantOp::create(builder, scope.getLoc(), never));
  LabelOp::create(builder, scope.getLoc(), label);
  return builder;
}

bool UnwindPads::isUnwinding(GotoOp jump) {
  return jump.getLabel().starts_with(padPrefix);
}

bool UnwindPads::connect(mlir::Region &region, mlir::StringAttr pad) {
  bool isUsed = false;
  region.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    auto inner = mlir::dyn_cast<CleanupScopeOp>(op);
    if (inner && inner.getKind() != CleanupKind::Normal) {
      outerPads[inner] = pad;
      connect(inner.getCleanupRegion(), pad);
      isUsed = true;
      return mlir::WalkResult::skip();
    }
    if (auto call = mlir::dyn_cast<CallOp>(op); call && mayUnwind(call)) {
      mlir::OpBuilder builder(op->getNextNode());
      op->setDiscardableAttr(CIRDialect::holdsUnwindingAttrName,
                             builder.getUnitAttr());
      beginIf(builder, UnwindingOp::create(builder, op->getLoc(),
                                           BoolType::get(op->getContext())));
      GotoOp::create(builder, op->getLoc(), pad);
      isUsed = true;
    }
    return mlir::WalkResult::advance();
  });
  return isUsed;
}

void UnwindPads::add(CleanupScopeOp scope) {
  assert(scope.getKind() != CleanupKind::Normal &&
         "only a cleanup that runs during unwinding has a pad");
  auto pad = mlir::StringAttr::get(scope.getContext(),
                                   padPrefix + llvm::Twine(numPads++));
  if (!connect(scope.getBodyRegion(), pad))
    return;

  mlir::Location loc = scope.getLoc();
  mlir::OpBuilder builder = beginPad(scope, pad);
  mlir::IRMapping values;
  auto copy = ScopeOp::create(builder, loc);
  scope.getCleanupRegion().cloneInto(&copy.getScopeRegion(), values);
  // The cleanups that the cleanup shares have left labels in it.
  copy->walk([&](mlir::Operation *op) {
    if (auto label = mlir::dyn_cast<LabelOp>(op))
      label.setLabel((label.getLabel() + pad.getValue()).str());
    else if (auto jump = mlir::dyn_cast<GotoOp>(op); jump && !isUnwinding(jump))
      jump.setLabel((jump.getLabel() + pad.getValue()).str());
  });
  if (mlir::StringAttr outer = outerPads.lookup(scope)) {
    GotoOp::create(builder, loc, outer);
  } else {
    ResumeOp::create(builder, loc);
    UnreachableOp::create(builder, loc);
  }
}

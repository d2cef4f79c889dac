//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Spells a coroutine out in the intrinsics from which LLVM splits it into a
// first call, a function that resumes it and one that destroys it.
//
//===----------------------------------------------------------------------===//

#include "Coroutines.h"

using namespace cir;
using mlir::ImplicitLocOpBuilder;
using mlir::Value;

static constexpr llvm::StringLiteral suspendedLabel = ".suspended",
                                     destroyedLabel = ".destroyed";

bool cir::isSuspension(GotoOp jump) {
  return jump.getLabel() == suspendedLabel;
}

static Value call(ImplicitLocOpBuilder &builder, llvm::StringRef name,
                  mlir::Type result, mlir::ValueRange args = {}) {
  return LLVMIntrinsicCallOp::create(builder, result, name, args).getResult();
}

static Value getNull(ImplicitLocOpBuilder &builder) {
  return ConstantOp::create(builder, getZeroAttr(PointerType::get(
                                         VoidType::get(builder.getContext()))));
}

static Value getBool(ImplicitLocOpBuilder &builder, bool value) {
  return ConstantOp::create(
      builder, BoolAttr::get(BoolType::get(builder.getContext()), value));
}

static void end(ImplicitLocOpBuilder &builder, bool isUnwinding) {
  call(builder, "coro.end", {},
       {getNull(builder), getBool(builder, isUnwinding)});
}

Value cir::endByUnwinding(ImplicitLocOpBuilder &builder) {
  end(builder, /*isUnwinding=*/true);
  return NotOp::create(builder, call(builder, "coro.is_in_ramp",
                                     BoolType::get(builder.getContext())));
}

/// Goes on in \p region, in front of the yield that it gets.
static void enter(ImplicitLocOpBuilder &builder, mlir::Region &region) {
  builder.createBlock(&region);
  builder.setInsertionPoint(YieldOp::create(builder));
}

static void lowerAwait(AwaitOp op) {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  auto evaluate = [&](mlir::Region &region) {
    auto scope = ScopeOp::create(builder, BoolType::get(op.getContext()));
    scope.getScopeRegion().takeBody(region);
    return scope.getResult();
  };
  Value waits = NotOp::create(builder, evaluate(op.getReady()));
  enter(builder, IfOp::create(builder, waits).getThenRegion());
  // From here on, another thread may resume the coroutine.
  call(builder, "coro.save", {}, getNull(builder));
  enter(builder,
        IfOp::create(builder, evaluate(op.getSuspend())).getThenRegion());

  // LLVM knows the way back to the caller as the default of a switch.
  auto type = IntType::get(op.getContext(), 8, true);
  Value way = call(builder, "coro.suspend", type,
                   getBool(builder, op.getKind() == AwaitKind::Final));
  enter(builder, SwitchOp::create(builder, way).getBody());
  auto addCase = [&](llvm::ArrayRef<mlir::Attribute> values,
                     llvm::StringRef label) {
    auto arm = CaseOp::create(
        builder, values.empty() ? CaseOpKind::Default : CaseOpKind::Equal,
        builder.getArrayAttr(values));
    mlir::OpBuilder::InsertionGuard guard(builder);
    builder.createBlock(&arm.getCaseRegion());
    if (label.empty())
      BreakOp::create(builder);
    else
      GotoOp::create(builder, label);
  };
  addCase(getIntAttr(type, 0), "");
  addCase(getIntAttr(type, 1), destroyedLabel);
  addCase({}, suspendedLabel);
  op.erase();
}

ScopeOp cir::lowerCoroutine(CoroutineOp op) {
  op.walk(lowerAwait);
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  auto scope = ScopeOp::create(builder);
  enter(builder, scope.getScopeRegion());
  Value alignment = ConstantOp::create(
      builder,
      getIntAttr(IntType::get(op.getContext(), 32, false), op.getAlignment()));
  Value null = getNull(builder);
  call(builder, "coro.id", {}, {alignment, op.getPromise(), null, null});
  ScopeOp::create(builder).getScopeRegion().takeBody(op.getBody());
  LabelOp::create(builder, destroyedLabel);
  LabelOp::create(builder, suspendedLabel);
  end(builder, /*isUnwinding=*/false);
  op.erase();
  return scope;
}

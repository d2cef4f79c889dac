//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Puts a shared cleanup after its scope, and the exits after the cleanup.
//
//===----------------------------------------------------------------------===//

#include "SharedCleanup.h"

using namespace cir;
using mlir::Operation;

void cir::storeExitNumber(mlir::OpBuilder &builder, mlir::Location loc,
                          mlir::Value slot, unsigned number) {
  StoreOp::create(
      builder, loc,
      ConstantOp::create(builder, loc, getIntAttr(getPointee(slot), number)),
      slot);
}

unsigned SharedCleanup::takeExit(Operation *exit, unsigned &numExits) {
  auto jump = mlir::dyn_cast<GotoOp>(exit);
  auto &[number, kept] = exits[{exit->getName().getTypeID(),
                                jump ? jump.getLabelAttr() : nullptr}];
  if (kept) {
    exit->erase();
    return number;
  }
  exit->setLoc(mlir::UnknownLoc::get(exit->getContext()));
  exit->remove();
  kept = exit;
  return number = ++numExits;
}

void SharedCleanup::emitDispatch(mlir::OpBuilder &builder, mlir::Value number,
                                 llvm::function_ref<void(Operation *)> leave) {
  mlir::Location loc = builder.getUnknownLoc();
  auto goOnWith = [&](mlir::Region &region, Operation *exit) {
    region.emplaceBlock().push_back(exit);
    leave(exit);
  };
  // Inside the switch, a break would end only the switch.
  for (auto [own, exit] : llvm::make_second_range(exits)) {
    if (!mlir::isa<BreakOp>(exit))
      continue;
    mlir::Value isBreak = CmpOp::create(
        builder, loc, CmpOpKind::eq, number,
        ConstantOp::create(builder, loc, getIntAttr(number.getType(), own)));
    goOnWith(IfOp::create(builder, loc, isBreak).getThenRegion(), exit);
  }

  mlir::OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(&SwitchOp::create(builder, loc, number).getBody());
  auto addCase = [&](std::optional<unsigned> own) -> mlir::Region & {
    llvm::SmallVector<mlir::Attribute, 1> values;
    if (own)
      values.push_back(getIntAttr(number.getType(), *own));
    return CaseOp::create(builder, loc,
                          own ? CaseOpKind::Equal : CaseOpKind::Default,
                          builder.getArrayAttr(values))
        .getCaseRegion();
  };
  for (auto [own, exit] : llvm::make_second_range(exits))
    if (!mlir::isa<BreakOp>(exit))
      goOnWith(addCase(own), exit);
  mlir::OpBuilder detached(builder.getContext());
  if (forwards)
    goOnWith(addCase({}), GotoOp::create(detached, loc, outer->label));
  // With no way to the scope's end, what follows it may assume that too.
  else if (ends.empty())
    addCase({}).emplaceBlock().push_back(UnreachableOp::create(detached, loc));
  if (!ends.empty())
    addCase(0).emplaceBlock().push_back(BreakOp::create(detached, loc));
  YieldOp::create(builder, loc);
}

void SharedCleanup::lower(llvm::function_ref<mlir::Value()> getSlot,
                          llvm::function_ref<void(Operation *)> leave) {
  mlir::OpBuilder builder(scope);
  mlir::Location loc = scope.getLoc();
  ScopeOp::create(builder, loc)
      .getScopeRegion()
      .takeBody(scope.getBodyRegion());
  bool isCrossed = forwards || !exits.empty();
  if (isCrossed)
    LabelOp::create(builder, loc, label);
  ScopeOp::create(builder, loc)
      .getScopeRegion()
      .takeBody(scope.getCleanupRegion());
  if (isCrossed) {
    for (Operation *end : ends) {
      mlir::OpBuilder atEnd(end);
      storeExitNumber(atEnd, end->getLoc(), getSlot(), 0);
    }
    emitDispatch(builder, LoadOp::create(builder, loc, getSlot()), leave);
  }
  scope.erase();
}

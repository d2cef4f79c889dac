//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The loop counts the elements that are left, whichever way it goes.
//
//===----------------------------------------------------------------------===//

#include "ArrayLoops.h"

using namespace cir;
using mlir::Value;

static uint64_t countElements(mlir::Type type) {
  uint64_t count = 1;
  while (auto array = mlir::dyn_cast<ArrayType>(type)) {
    count *= array.getSize();
    type = array.getElementType();
  }
  return count;
}

ScopeOp cir::lowerArrayLoop(mlir::Operation *op) {
  mlir::ImplicitLocOpBuilder builder(op->getLoc(), op);
  mlir::Type countType = IntType::get(op->getContext(), 64, /*isSigned=*/false);
  auto getCount = [&](uint64_t count) -> Value {
    return ConstantOp::create(builder, getIntAttr(countType, count));
  };
  Value element = op->getRegion(0).getArgument(0);

  auto scope = ScopeOp::create(builder);
  builder.createBlock(&scope.getScopeRegion());
  Value first = op->getOperand(0), total;
  if (op->getNumOperands() == 2) {
    total = CastOp::create(builder, countType, CastKind::integral,
                           op->getOperand(1));
  } else {
    total = getCount(countElements(getPointee(first)));
    first =
        CastOp::create(builder, element.getType(), CastKind::bitcast, first);
  }
  Value slot = AllocaOp::create(builder, PointerType::get(countType),
                                /*dynAllocSize=*/Value(), "left",
                                /*alignment=*/uint64_t(8));
  StoreOp::create(builder, total, slot);
  auto loop = WhileOp::create(builder);
  YieldOp::create(builder);

  builder.createBlock(&loop.getCond());
  Value left = LoadOp::create(builder, slot);
  Value goesOn = CmpOp::create(builder, CmpOpKind::ne, left, getCount(0));
  ConditionOp::create(builder, goesOn);

  builder.createBlock(&loop.getBody());
  left = LoadOp::create(builder, slot);
  Value index = SubOp::create(builder, left, getCount(1));
  StoreOp::create(builder, index, slot);
  if (mlir::isa<ArrayCtorOp>(op))
    index = SubOp::create(builder, total, left);
  element.replaceAllUsesWith(
      PtrStrideOp::create(builder, first.getType(), first, index));
  mlir::Region &body = ScopeOp::create(builder).getScopeRegion();
  YieldOp::create(builder);
  body.takeBody(op->getRegion(0));
  body.eraseArgument(0);
  op->erase();
  return scope;
}

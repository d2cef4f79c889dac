//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A simple escape analysis of a function's locals.
//
//===----------------------------------------------------------------------===//

#include "Escapes.h"

using namespace cir;
using namespace cir::callconv;
using mlir::Operation;
using mlir::Value;

static constexpr unsigned never = std::numeric_limits<unsigned>::max();

/// Returns whether \p op gives an address in the object of its first operand.
static bool isStep(Operation *op) {
  if (auto cast = mlir::dyn_cast<CastOp>(op))
    return cast.getKind() == CastKind::bitcast ||
           cast.getKind() == CastKind::address_space ||
           cast.getKind() == CastKind::array_to_ptrdecay;
  return mlir::isa<GetMemberOp, GetElementOp, PtrStrideOp, ComplexRealPtrOp,
                   ComplexImagPtrOp>(op);
}

/// Returns whether \p use of a pointer only accesses what it points to.
static bool isAccess(mlir::OpOperand &use) {
  if (auto store = mlir::dyn_cast<StoreOp>(use.getOwner()))
    return &use == &store.getAddrMutable();
  return mlir::isa<LoadOp, CopyOp, GetBitfieldOp, SetBitfieldOp, MemCpyOp,
                   MemSetOp, LifetimeStartOp, LifetimeEndOp>(use.getOwner());
}

Escapes::Escapes(FuncOp function) {
  Position position = {0, 0};
  function.getBody().walk<mlir::WalkOrder::PreOrder>([&](Operation *op) {
    ++position.index;
    if (mlir::isa<LabelOp>(op) ||
        (!op->getPrevNode() && !op->getBlock()->isEntryBlock()))
      position.lastJumpTarget = position.index;
    positions[op] = position;
  });
}

unsigned Escapes::findFirstEscape(Value pointer) const {
  unsigned first = never;
  llvm::SmallVector<Value> worklist = {pointer};
  while (!worklist.empty()) {
    for (mlir::OpOperand &use : worklist.pop_back_val().getUses()) {
      if (isStep(use.getOwner()))
        worklist.push_back(use.getOwner()->getResult(0));
      else if (!isAccess(use))
        first = std::min(first, positions.at(use.getOwner()).index);
    }
  }
  return first;
}

bool Escapes::isHiddenFrom(CallOp call, Value address) {
  // Steps can go round in a circle in unreachable code.
  Operation *base = address.getDefiningOp();
  for (unsigned limit = positions.size(); base && isStep(base) && limit;
       --limit)
    base = base->getOperand(0).getDefiningOp();
  if (!mlir::isa_and_present<AllocaOp>(base))
    return false;

  auto [entry, isNew] = firstEscapes.try_emplace(base);
  if (isNew)
    entry->second = findFirstEscape(base->getResult(0));
  if (entry->second == never)
    return true;

  // A later escape does no harm, unless the call can run again after it.
  Position here = positions.at(call);
  unsigned declared = positions.at(base).index;
  if (entry->second <= here.index || here.index < declared ||
      here.lastJumpTarget > declared)
    return false;
  for (Operation *op = call->getParentOp(); op != base->getParentOp();
       op = op->getParentOp())
    if (!op || Loop::isLoop(op))
      return false;
  return true;
}

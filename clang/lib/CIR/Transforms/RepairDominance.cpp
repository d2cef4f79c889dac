//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// In structured CIR a jump to a label or a case may pass the definition of a
// value. Once the jump is a branch, that value has to come from elsewhere: an
// alloca moves to the entry, a pure value is computed again, and any other goes
// through memory.
//
//===----------------------------------------------------------------------===//

#include "FlatControlFlow.h"
#include "mlir/IR/Dominance.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"

using namespace cir;
using llvm::LogicalResult;
using mlir::Operation;
using mlir::Value;

namespace {
class DominanceRepair {
public:
  explicit DominanceRepair(FuncOp function) : function(function) {}

  LogicalResult repairOperands(Operation *user);

  /// Forgets the copies, which dominate only the rest of their block.
  void startBlock() { copies.clear(); }

private:
  Value makeAvailable(Value value, Operation *user);
  Value getSpillSlot(Value value);

  FuncOp function;
  mlir::DominanceInfo dominance;
  llvm::DenseMap<Value, Value> spillSlots;
  /// The value is null while the copy's operands are being repaired.
  llvm::DenseMap<Value, Value> copies;
};
} // namespace

Value DominanceRepair::getSpillSlot(Value value) {
  Value &slot = spillSlots[value];
  if (slot)
    return slot;
  Layout layout(function->getParentOfType<mlir::ModuleOp>());
  auto builder = mlir::OpBuilder::atBlockBegin(&function.front());
  slot = AllocaOp::create(builder, value.getLoc(),
                          PointerType::get(value.getType()),
                          /*dynAllocSize=*/Value(), "spill",
                          layout.getAlign(value.getType()).value());
  if (auto call = value.getDefiningOp<TryCallOp>())
    builder.setInsertionPointToStart(call.getNormalDest());
  else
    builder.setInsertionPointAfterValue(value);
  StoreOp::create(builder, value.getLoc(), value, slot);
  return slot;
}

/// Returns what stands for \p value at \p user, or null after an error.
Value DominanceRepair::makeAvailable(Value value, Operation *user) {
  if (auto slot = value.getDefiningOp<AllocaOp>();
      slot && !slot.getDynAllocSize()) {
    slot->moveBefore(&function.front().front());
    return value;
  }

  mlir::OpBuilder builder(user);
  Operation *definition = value.getDefiningOp();
  if (definition && mlir::isMemoryEffectFree(definition) &&
      copies.try_emplace(value).second) {
    Operation *copy = builder.clone(*definition);
    if (failed(repairOperands(copy)))
      return {};
    return copies[value] = copy->getResult(
               mlir::cast<mlir::OpResult>(value).getResultNumber());
  }
  if (Value copy = copies.lookup(value))
    return copy;

  if (!isValueType(value.getType())) {
    user->emitError() << "a jump passes the definition of an operand of type "
                      << value.getType();
    return {};
  }
  return LoadOp::create(builder, user->getLoc(), getSpillSlot(value));
}

LogicalResult DominanceRepair::repairOperands(Operation *user) {
  for (mlir::OpOperand &operand : user->getOpOperands()) {
    if (dominance.properlyDominates(operand.get(), user))
      continue;
    Value replacement = makeAvailable(operand.get(), user);
    if (!replacement)
      return llvm::failure();
    operand.set(replacement);
  }
  return llvm::success();
}

LogicalResult cir::repairDominance(FuncOp function) {
  DominanceRepair repair(function);
  for (mlir::Block &block : function) {
    repair.startBlock();
    for (Operation *op : llvm::to_vector(llvm::make_pointer_range(block)))
      if (failed(repair.repairOperands(op)))
        return llvm::failure();
  }
  return llvm::success();
}

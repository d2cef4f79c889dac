//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Moves record and array values, with as few copies as is safe.
//
//===----------------------------------------------------------------------===//

#include "FunctionEmitter.h"

using namespace cir;
using namespace cir::lowering;
using llvm::Value;

Memory Aggregates::define(mlir::Value value) {
  assert(isAggregate(value.getType()) && "a scalar stays in a register");
  llvm::Align align = e.module.getAlign(value.getType());
  Value *slot = e.createSlot(e.getType(value), align, "agg.tmp");
  alignments[value] = align;
  e.set(value, slot);
  return {slot, align};
}

/// Returns whether nothing can write to memory between \p load and its uses.
static bool isUsedAtOnce(LoadOp load) {
  // This keeps the search linear. A longer gap only costs a copy.
  constexpr unsigned maxDistance = 64;
  mlir::Value value = load.getResult();
  size_t remaining = value.getNumUses();
  mlir::Operation *op = load->getNextNode();
  for (unsigned i = 0; i < maxDistance && op && remaining;
       ++i, op = op->getNextNode()) {
    remaining -= llvm::count(op->getOperands(), value);
    auto other = mlir::dyn_cast<LoadOp>(op);
    bool writes =
        other ? !other.isSimple()
              : op->getNumRegions() ||
                    (!mlir::isa<AllocaOp>(op) && !mlir::isMemoryEffectFree(op));
    if (writes)
      break;
  }
  return remaining == 0;
}

Value *Aggregates::load(LoadOp op, Memory source) {
  if (!op.getIsVolatile() && isUsedAtOnce(op)) {
    alignments[op.getResult()] = source.align;
    return source.address;
  }
  Memory snapshot = define(op.getResult());
  copy(snapshot, source, op.getType(), op.getIsVolatile());
  return snapshot.address;
}

llvm::Instruction *Aggregates::copy(Memory dest, Memory source, mlir::Type type,
                                    bool isVolatile) {
  llvm::Type *sizeType =
      e.module.getDataLayout().getIntPtrType(dest.address->getType());
  return e.builder.CreateMemCpy(
      dest.address, dest.align, source.address, source.align,
      llvm::ConstantInt::get(sizeType, e.module.getSize(type), false, true),
      isVolatile);
}

void Aggregates::store(mlir::Value source, Memory dest, bool isVolatile) {
  llvm::IRBuilder<> &builder = e.builder;
  Value *value = e.get(source);
  auto *constant = llvm::dyn_cast<llvm::Constant>(value);
  auto *record = llvm::dyn_cast<llvm::StructType>(value->getType());
  if (value->getType()->isPointerTy()) {
    copy(dest, getMemory(source), source.getType(), isVolatile);
  } else if (llvm::isa<llvm::UndefValue>(value)) {
    return;
  } else if (constant && constant->isNullValue()) {
    builder.CreateMemSet(dest.address, builder.getInt8(0),
                         e.module.getSize(source.getType()), dest.align,
                         isVolatile);
  } else if (constant) {
    copy(dest, getMemory(source), source.getType(), isVolatile);
  } else if (record) {
    // Instruction selection at -O0 is fast only for scalar stores.
    const llvm::StructLayout *layout =
        e.module.getDataLayout().getStructLayout(record);
    for (unsigned i = 0; i < record->getNumElements(); ++i) {
      Value *address = builder.CreateStructGEP(record, dest.address, i);
      builder.CreateAlignedStore(
          builder.CreateExtractValue(value, i), address,
          llvm::commonAlignment(dest.align,
                                layout->getElementOffset(i).getKnownMinValue()),
          isVolatile);
    }
  } else {
    builder.CreateAlignedStore(value, dest.address, dest.align, isVolatile);
  }
}

Memory Aggregates::getMemory(mlir::Value source) {
  Value *value = e.get(source);
  if (value->getType()->isPointerTy())
    return {value, alignments.lookup(source)};
  llvm::Align align = e.module.getAlign(source.getType());
  if (auto *constant = llvm::dyn_cast<llvm::Constant>(value))
    return {e.module.getLiteral(constant, align), align};
  Memory slot = {e.createSlot(value->getType(), align, "agg.tmp"), align};
  store(source, slot);
  return slot;
}

Value *Aggregates::getOperand(mlir::Value source) {
  Value *value = e.get(source);
  if (!isAggregate(source.getType()) || value->getType() == e.getType(source))
    return value;
  Memory memory = getMemory(source);
  return e.builder.CreateAlignedLoad(e.getType(source), memory.address,
                                     memory.align);
}

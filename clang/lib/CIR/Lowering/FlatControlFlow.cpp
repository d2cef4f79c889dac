//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits branches between the blocks of a region, and their arguments.
//
//===----------------------------------------------------------------------===//

#include "FunctionEmitter.h"

using namespace cir;
using namespace cir::lowering;
using llvm::BasicBlock;

void ControlFlow::passArguments(mlir::Block *dest, mlir::ValueRange operands) {
  for (auto [argument, operand] : llvm::zip(dest->getArguments(), operands)) {
    llvm::Instruction *arrival = arrivals[argument];
    if (auto *slot = llvm::dyn_cast<llvm::AllocaInst>(arrival))
      e.aggregates.store(operand, {slot, slot->getAlign()});
    else
      llvm::cast<llvm::PHINode>(arrival)->addIncoming(
          e.get(operand), e.builder.GetInsertBlock());
  }
  jump(blocks[dest]);
}

void ControlFlow::receiveArguments(mlir::Block &block) {
  for (mlir::Value argument : block.getArguments()) {
    llvm::Instruction *arrival = arrivals[argument];
    // A branch may pass one argument's old value to another, so an aggregate
    // cannot stay in the slot that the next one arrives in.
    if (auto *slot = llvm::dyn_cast<llvm::AllocaInst>(arrival))
      e.aggregates.copy(e.aggregates.define(argument), {slot, slot->getAlign()},
                        argument.getType());
    else
      e.set(argument, arrival);
  }
}

/// Returns the target for one way out of a branch that has several. One with
/// operands gets its own block, as two may bring different values to \p dest.
BasicBlock *ControlFlow::getEdge(mlir::Block *dest, mlir::ValueRange operands) {
  if (operands.empty())
    return blocks[dest];
  llvm::IRBuilderBase::InsertPointGuard guard(e.builder);
  BasicBlock *edge = createBlock("edge");
  e.builder.SetInsertPoint(edge);
  passArguments(dest, operands);
  return edge;
}

void ControlFlow::emit(BrOp op) {
  passArguments(op.getDest(), op.getDestOperands());
}

void ControlFlow::emit(BrCondOp op) {
  // As in `if (0)`, the other way may name a symbol that nothing defines.
  if (auto *known = llvm::dyn_cast<llvm::ConstantInt>(e.get(op.getCond())))
    return known->isOne()
               ? passArguments(op.getDestTrue(), op.getDestOperandsTrue())
               : passArguments(op.getDestFalse(), op.getDestOperandsFalse());
  BasicBlock *onTrue = getEdge(op.getDestTrue(), op.getDestOperandsTrue());
  BasicBlock *onFalse = getEdge(op.getDestFalse(), op.getDestOperandsFalse());
  llvm::Instruction *instruction =
      e.builder.CreateCondBr(e.get(op.getCond()), onTrue, onFalse);
  e.module.attributes.annotate(instruction, op);
  end(instruction);
}

void ControlFlow::emit(SwitchFlatOp op) {
  llvm::SwitchInst *instruction = e.builder.CreateSwitch(
      e.get(op.getCondition()),
      getEdge(op.getDefaultDestination(), op.getDefaultOperands()));
  // Indexing the operands of a case takes time linear in its number.
  bool hasOperands = op.getNumOperands() > 1;
  for (auto [index, value] :
       llvm::enumerate(op.getCaseValues().getAsRange<IntAttr>()))
    instruction->addCase(e.builder.getInt(value.getValue()),
                         getEdge(op.getCaseDestinations()[index],
                                 hasOperands ? op.getCaseOperands()[index]
                                             : mlir::ValueRange()));
  e.module.attributes.annotate(instruction, op);
  end(instruction);
}

void ControlFlow::emit(IndirectBrOp op) {
  llvm::IndirectBrInst *instruction = e.builder.CreateIndirectBr(
      op.getPoison() ? llvm::PoisonValue::get(e.getType(op.getAddr()))
                     : e.get(op.getAddr()));
  // The address of a label is that of the label's own block.
  for (mlir::Block *dest : op.getDestinations()) {
    auto label = mlir::dyn_cast<LabelOp>(dest->front());
    instruction->addDestination(
        label ? e.module.getLabel(&e.function, label.getLabelAttr())
              : blocks[dest]);
  }
  end(instruction);
}

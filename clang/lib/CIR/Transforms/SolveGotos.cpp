//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Starts a block at each label of a flat function, and branches to it.
//
//===----------------------------------------------------------------------===//

#include "FlatControlFlow.h"
#include "mlir/IR/PatternMatch.h"

using namespace cir;
using mlir::Block;
using mlir::Operation;

void cir::collectTakenLabels(Operation *op, LabelSet &taken) {
  mlir::Attribute value;
  if (auto address = mlir::dyn_cast<BlockAddressOp>(op))
    value = address.getBlockAddrInfo();
  else if (auto constant = mlir::dyn_cast<ConstantOp>(op))
    value = constant.getValue();
  else if (auto global = mlir::dyn_cast<GlobalOp>(op))
    value = global.getInitialValueAttr();
  if (value)
    value.walk([&](BlockAddrInfoAttr label) { taken.insert(label); });
}

/// Returns a block that starts at \p label, and that any branch can go to.
static Block *startBlockAt(LabelOp label) {
  Block *block = label->getBlock();
  if (!label->getPrevNode() && !block->isEntryBlock() &&
      !block->getNumArguments())
    return block;
  Block *tail = block->splitBlock(label);
  auto builder = mlir::OpBuilder::atBlockEnd(block);
  BrOp::create(builder, label.getLoc(), tail);
  return tail;
}

void cir::solveGotos(FuncOp function, const LabelSet &taken) {
  auto labels = llvm::to_vector(function.getOps<LabelOp>());
  llvm::DenseMap<mlir::StringAttr, Block *> blocks;
  for (LabelOp label : llvm::reverse(labels))
    blocks[label.getLabelAttr()] = startBlockAt(label);

  llvm::SmallVector<Block *> indirectTargets;
  auto name = mlir::SymbolRefAttr::get(function);
  for (LabelOp label : labels) {
    if (taken.contains(BlockAddrInfoAttr::get(function.getContext(), name,
                                              label.getLabelAttr())))
      indirectTargets.push_back(label->getBlock());
    else
      label.erase();
  }

  auto calls = llvm::to_vector(function.getOps<CallOp>());
  for (CallOp call : llvm::reverse(calls))
    if (call.getUnwindAttr())
      TryCallOp::replace(call, blocks[call.getUnwindAttr()]);

  // The indirect gotos share one branch, or the edges would be quadratic.
  mlir::IRRewriter rewriter(function.getContext());
  llvm::DenseMap<mlir::Type, Block *> dispatchers;
  for (Block &block : function) {
    if (auto jump = mlir::dyn_cast<GotoOp>(block.back())) {
      rewriter.setInsertionPoint(jump);
      rewriter.replaceOpWithNewOp<BrOp>(jump, blocks[jump.getLabelAttr()]);
    } else if (auto jump = mlir::dyn_cast<IndirectGotoOp>(block.back())) {
      mlir::Value address = jump.getAddr();
      Block *&dispatcher = dispatchers[address.getType()];
      if (!dispatcher) {
        dispatcher = rewriter.createBlock(&function.getBody(), function.end(),
                                          address.getType(), jump.getLoc());
        IndirectBrOp::create(rewriter, jump.getLoc(),
                             dispatcher->getArgument(0),
                             /*poison=*/false, indirectTargets);
      }
      rewriter.setInsertionPoint(jump);
      rewriter.replaceOpWithNewOp<BrOp>(jump, dispatcher, address);
    }
  }
}

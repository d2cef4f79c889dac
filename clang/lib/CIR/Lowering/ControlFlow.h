//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns regions and jumps into basic blocks. A block is made only where control
// joins or parts, since each one costs time in every later pass.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_LOWERING_CONTROLFLOW_H
#define STRUT_CLANG_LIB_CIR_LOWERING_CONTROLFLOW_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/IR/Instructions.h"

namespace cir::lowering {

class FunctionEmitter;

/// Where control cannot reach, the builder has no insertion block.
class ControlFlow {
public:
  explicit ControlFlow(FunctionEmitter &e) : e(e) {}

  /// Returns whether \p op makes a truth value that the next op only branches
  /// on. It is then emitted as part of that branch, and never has a value.
  static bool isDeferred(mlir::Operation *op);

  /// Emits \p region. Control goes on from its yields at the insertion point,
  /// with their value, if any, in \p result.
  void emitRegion(mlir::Region &region, mlir::Value result = {});
  /// Completes the blocks that the whole function shares.
  void finish(FuncOp op);

  void ensureBlock();
  bool hasDeadBlocks() const { return mayHaveDeadBlocks; }
  llvm::BasicBlock *createBlock(const llvm::Twine &name);
  /// Goes on in \p block, which every jump to it has already named.
  void join(llvm::BasicBlock *block);
  void jump(llvm::BasicBlock *block);
  /// Ends the block with \p terminator.
  llvm::Value *end(llvm::Instruction *terminator);

  void emit(IfOp op);
  void emit(TernaryOp op);
  void emitLoop(mlir::Operation *op);
  void emit(SwitchOp op);
  void emit(CaseOp op);
  void emit(PadOp op);
  void emit(LabelOp op);
  void emit(ReturnOp op);
  void emit(IndirectGotoOp op);
  void emit(BrOp op);
  void emit(BrCondOp op);
  void emit(SwitchFlatOp op);
  void emit(IndirectBrOp op);
  llvm::BasicBlock *getBlock(mlir::Block *block) const {
    return blocks.at(block);
  }
  /// Returns where a `cir.break`, `cir.continue` or `cir.goto` goes.
  llvm::BasicBlock *getTarget(mlir::Operation *jump);

private:
  /// The values that the ways into a block bring with them.
  using Incoming =
      llvm::SmallVector<std::pair<llvm::Value *, llvm::BasicBlock *>, 2>;
  /// Emits the last op of a block that yields or tests.
  using EndEmitter = llvm::function_ref<void(mlir::Operation *)>;

  struct Switch {
    llvm::SwitchInst *instruction;
    /// The ranges that are too long to list, with their blocks.
    llvm::SmallVector<std::pair<CaseOp, llvm::BasicBlock *>, 0> ranges;
  };
  struct Targets {
    llvm::BasicBlock *onBreak, *onContinue;
  };

  bool isReachable() const;
  void enter(llvm::BasicBlock *block);
  void emitBlocks(mlir::Region &region, EndEmitter emitEnd);
  void yieldTo(llvm::BasicBlock *block, mlir::Operation *yield,
               mlir::Value result, Incoming &incoming);
  llvm::Value *merge(const Incoming &incoming, llvm::Type *type);
  void branch(mlir::Value condition, llvm::BasicBlock *onTrue,
              llvm::BasicBlock *onFalse, mlir::Operation *source);
  void branchThrough(TernaryOp op, llvm::BasicBlock *onTrue,
                     llvm::BasicBlock *onFalse);
  void emitTest(mlir::Region &region, llvm::BasicBlock *onTrue,
                llvm::BasicBlock *onFalse);
  llvm::BasicBlock *getEdge(mlir::Block *dest, mlir::ValueRange operands);
  void passArguments(mlir::Block *dest, mlir::ValueRange operands);
  void receiveArguments(mlir::Block &block);

  FunctionEmitter &e;
  llvm::SmallVector<Targets> targets;
  llvm::SmallVector<Switch, 2> switches;
  llvm::DenseMap<mlir::Block *, llvm::BasicBlock *> blocks;
  /// The phi of a block argument, or the slot that an aggregate arrives in.
  llvm::DenseMap<mlir::Value, llvm::Instruction *> arrivals;
  llvm::BasicBlock *returnBlock = nullptr, *dispatchBlock = nullptr;
  Incoming returned, dispatched;
  bool mayHaveDeadBlocks = false;
};

} // namespace cir::lowering

#endif // STRUT_CLANG_LIB_CIR_LOWERING_CONTROLFLOW_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The CIR dialect and its operations.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRDIALECT_H
#define STRUT_CLANG_CIR_DIALECT_IR_CIRDIALECT_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dialect.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/MemorySlotInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "clang/CIR/Dialect/IR/AddressSpaces.h"
#include "clang/CIR/Dialect/IR/CIRAttrs.h"

#include "clang/CIR/Dialect/IR/CIRDialect.h.inc"

#define GET_OP_CLASSES
#include "clang/CIR/Dialect/IR/CIROps.h.inc"

namespace cir {

using MemoryEffectList =
    llvm::SmallVectorImpl<mlir::MemoryEffects::EffectInstance>;
using RegionSuccessorList = llvm::SmallVectorImpl<mlir::RegionSuccessor>;

/// A view of a `cir.while`, `cir.do` or `cir.for`.
class Loop {
public:
  explicit Loop(mlir::Operation *op) : op(op) {}
  static bool isLoop(mlir::Operation *op) {
    return mlir::isa<WhileOp, DoWhileOp, ForOp>(op);
  }

  /// Returns the region that runs first.
  mlir::Region &getEntry() const { return op->getRegion(0); }
  mlir::Region &getCond() const { return op->getRegion(isDoWhile()); }
  mlir::Region &getBody() const { return op->getRegion(!isDoWhile()); }
  /// Returns null unless this is a `cir.for`.
  mlir::Region *getStep() const {
    return mlir::isa<ForOp>(op) ? &op->getRegion(2) : nullptr;
  }

  /// Adds where control may go from \p point, or else from anywhere.
  void getSuccessorRegions(mlir::RegionBranchPoint point,
                           RegionSuccessorList &successors) const;
  void getSuccessorRegions(RegionSuccessorList &successors) const;
  llvm::LogicalResult verify() const;

private:
  bool isDoWhile() const { return mlir::isa<DoWhileOp>(op); }

  mlir::Operation *op;
};

/// Returns the loop or switch that a `cir.break` leaves, or the loop that a
/// `cir.continue` repeats. It is null if there is none.
mlir::Operation *getJumpTarget(mlir::Operation *jump);

/// Returns whether control can enter \p region other than at its start: at a
/// label, or at a case of a switch around it.
bool hasSideEntry(mlir::Region &region);

/// Returns the entries of the `cir.llvm_attrs` of \p op, which may have none.
mlir::DictionaryAttr getLLVMAttrs(mlir::Operation *op);

/// Returns whether passes and verifiers are to do as upstream ClangIR's do.
inline bool followsUpstream(mlir::MLIRContext *context) {
  return context->getLoadedDialect<CIRDialect>()->getFollowsUpstream();
}

/// Returns a flag of the module's `cir.lowering_options`, if it has that one.
std::optional<bool> getLoweringOption(mlir::Operation *module,
                                      llvm::StringRef name);

/// Adds the effects of an op that observes the floating-point environment.
void getFEnvEffects(mlir::Operation *op, MemoryEffectList &effects);

} // namespace cir

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRDIALECT_H

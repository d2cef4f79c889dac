//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A cleanup that has one body, however many exits cross it. Each exit notes its
// number in a slot and jumps to that body, and a switch after it goes on.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_SHAREDCLEANUP_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_SHAREDCLEANUP_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/ADT/MapVector.h"

namespace cir {

class SharedCleanup {
public:
  SharedCleanup(CleanupScopeOp scope, mlir::StringAttr label,
                SharedCleanup *outer)
      : label(label), outer(outer), scope(scope) {}

  /// Notes a yield that ends the scope's body.
  void addEnd(mlir::Operation *yield) { ends.push_back(yield); }
  /// Takes \p exit, which crosses no shared cleanup after this one, out of its
  /// block. Returns the number that stands for it and for all exits like it.
  unsigned takeExit(mlir::Operation *exit, unsigned &numExits);

  /// Replaces the scope. \p getSlot gives the slot of the numbers, and \p leave
  /// is to perform the outer duties of an exit that now follows the cleanup.
  void lower(llvm::function_ref<mlir::Value()> getSlot,
             llvm::function_ref<void(mlir::Operation *)> leave);

  const mlir::StringAttr label;
  /// The next shared cleanup around this one.
  SharedCleanup *const outer;
  /// Some exit goes on to `outer`.
  bool forwards = false;

private:
  void emitDispatch(mlir::OpBuilder &builder, mlir::Value number,
                    llvm::function_ref<void(mlir::Operation *)> leave);

  CleanupScopeOp scope;
  llvm::SmallVector<mlir::Operation *, 1> ends;
  /// By the kind of op, and the label of a goto.
  llvm::MapVector<std::pair<mlir::TypeID, mlir::StringAttr>,
                  std::pair<unsigned, mlir::Operation *>>
      exits;
};

/// Stores the number of an exit. Zero is for the end of a scope.
void storeExitNumber(mlir::OpBuilder &builder, mlir::Location loc,
                     mlir::Value slot, unsigned number);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_SHAREDCLEANUP_H

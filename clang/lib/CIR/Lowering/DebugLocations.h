//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Gives a function's instructions their lines and scopes, and declares its
// variables and labels to the debugger.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_LOWERING_DEBUGLOCATIONS_H
#define STRUT_CLANG_LIB_CIR_LOWERING_DEBUGLOCATIONS_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace cir::lowering {

class FunctionEmitter;

/// Does nothing for a function without debug information.
class DebugLocations {
public:
  explicit DebugLocations(FunctionEmitter &e) : e(e) {}

  /// Starts the body, and declares the variables that arguments point to.
  void begin(FuncOp op);
  void finish();

  /// Gives the instructions to come the location of \p op.
  void moveTo(mlir::Operation *op) {
    if (subprogram)
      locate(op);
  }
  /// Declares the variable that \p op makes, or returns to it from its regions.
  void moveAfter(mlir::Operation *op, llvm::Value *result) {
    if (subprogram)
      complete(op, result);
  }
  /// Gives the instructions to come the location of the closing brace.
  void moveToEnd();
  /// Gives the instructions to come no location.
  void moveNowhere();

  void declare(LabelOp label);
  /// Says that the variable of \p slot, which has no memory, is now \p value.
  void assign(mlir::Value slot, llvm::Value *value);

private:
  void locate(mlir::Operation *op);
  void complete(mlir::Operation *op, llvm::Value *result);
  void declare(mlir::Value slot, llvm::Value *address);
  llvm::DILocation *convert(mlir::Location loc,
                            llvm::DILocation *inlinedAt = nullptr);
  llvm::DILocation *convertCall(mlir::Location loc,
                                llvm::DILocation *inlinedAt);
  llvm::DILocalScope *getScope(mlir::Location loc);
  llvm::DILocation *inGroup(llvm::DILocation *loc, uint8_t rank);
  void markKeyInstructions();

  FunctionEmitter &e;
  llvm::DISubprogram *subprogram = nullptr;
  mlir::LocationAttr functionLoc, lastLoc;
  llvm::DILocation *lastConverted = nullptr;
  llvm::DenseMap<std::pair<mlir::Location, llvm::DILocation *>,
                 llvm::DILocation *>
      calls;
  uint64_t group = 0;
};

} // namespace cir::lowering

#endif // STRUT_CLANG_LIB_CIR_LOWERING_DEBUGLOCATIONS_H

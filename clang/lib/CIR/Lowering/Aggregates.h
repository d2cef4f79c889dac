//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Record and array values. An LLVM aggregate drops padding, which loses bytes
// of a union, and a large one becomes a great deal of code. So a value is the
// address of memory that does not change while the value is in use. Only
// constants, and what crosses a call, are LLVM aggregates.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_LOWERING_AGGREGATES_H
#define STRUT_CLANG_LIB_CIR_LOWERING_AGGREGATES_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/IR/Value.h"

namespace cir::lowering {

class FunctionEmitter;

struct Memory {
  llvm::Value *address;
  llvm::Align align;
};

class Aggregates {
public:
  explicit Aggregates(FunctionEmitter &e) : e(e) {}

  /// Makes a slot that holds \p value.
  Memory define(mlir::Value value);
  llvm::Value *load(LoadOp op, Memory source);
  void store(mlir::Value value, Memory dest, bool isVolatile = false);
  llvm::Instruction *copy(Memory dest, Memory source, mlir::Type type,
                          bool isVolatile = false);

  Memory getMemory(mlir::Value value);
  /// Returns any value in the form that a call or a return takes.
  llvm::Value *getOperand(mlir::Value value);

private:
  FunctionEmitter &e;
  llvm::DenseMap<mlir::Value, llvm::Align> alignments;
};

} // namespace cir::lowering

#endif // STRUT_CLANG_LIB_CIR_LOWERING_AGGREGATES_H

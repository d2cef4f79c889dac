//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// When a call can be replaced by its callee's body, and how. MLIR's `-inline`
// and `cir-inline-wrappers` share these rules.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_INLINING_H
#define STRUT_CLANG_CIR_DIALECT_IR_INLINING_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"

namespace cir {

/// On the alloca of a scalar variable that has one store and no load. It is
/// emitted as a value for the debugger, so that `-g` changes no instruction.
constexpr llvm::StringLiteral debugOnlyAttrName = "cir.debug_only";

/// Returns whether a debugger can be given a \p type without its memory.
bool hasDebugValue(mlir::Type type);

/// Returns whether \p address is an alloca with that attribute.
bool isDebugOnly(mlir::Value address);

/// Returns whether \p op only moves a value into or out of a local, or marks
/// its lifetime. That is likely to leave no instruction.
bool isSlotAccess(mlir::Operation *op);

/// Returns whether the body of \p callee is the one that runs, has its only
/// return at its end, and needs no frame of its own.
bool isInlinable(FuncOp callee);

/// Returns whether an inlinable \p callee means the same in the place of \p
/// call.
bool fitsCall(FuncOp caller, CallOp call, FuncOp callee);

/// Replaces \p call by a copy of its callee's body.
void inlineCall(CallOp call, FuncOp callee);

/// Gives the dialect its `DialectInlinerInterface`.
void addInlinerInterface(CIRDialect &dialect);

} // namespace cir

#endif // STRUT_CLANG_CIR_DIALECT_IR_INLINING_H

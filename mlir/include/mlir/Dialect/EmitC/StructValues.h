//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lets `emitc.member` read a member of a struct value, and appear inside an
// `emitc.expression`.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_DIALECT_EMITC_STRUCTVALUES_H
#define STRUT_MLIR_DIALECT_EMITC_STRUCTVALUES_H

#include "mlir/Dialect/EmitC/IR/EmitC.h"
#include <memory>

namespace mlir {
class Pass;

namespace emitc {

/// How the name of a struct that holds the results of a function begins.
constexpr llvm::StringLiteral resultStructPrefix = "return_";

/// Returns whether `op` calls a function with several results and uses none.
inline bool isUnusedResultStructCall(Operation *op) {
  if (!isa<CallOp>(op) || op->getNumResults() != 1 || !op->use_empty())
    return false;
  auto type = dyn_cast<OpaqueType>(op->getResult(0).getType());
  StringRef name = type ? type.getValue() : "";
  return name.consume_front("struct ") && name.starts_with(resultStructPrefix);
}

/// Extends `emitc.member` in the contexts that use `registry`.
/// `MemberOp::getOperand` still assumes an lvalue: use `getOperand(0)` on the
/// `Operation`.
void registerStructValueExtension(DialectRegistry &registry);

/// Creates the `form-expressions` pass for such contexts. The stock pass would
/// put members of lvalues into expressions, which cannot yield an lvalue.
std::unique_ptr<Pass> createFormExpressionsWithMembersPass();

} // namespace emitc
} // namespace mlir

#endif // STRUT_MLIR_DIALECT_EMITC_STRUCTVALUES_H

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

#include <memory>

namespace mlir {
class DialectRegistry;
class Pass;

namespace emitc {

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

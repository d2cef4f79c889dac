//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One step of arithmetic on values that have been emitted.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_ARITHMETIC_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_ARITHMETIC_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

/// Applies \p opcode, which neither compares nor assigns, in \p type. One
/// operand of a complex operation may be real. \p e is the operator.
Value emitArithmetic(FunctionGen &f, BinaryOperatorKind opcode, Value lhs,
                     Value rhs, QualType type, const Expr *e);

/// Returns the wider type that arithmetic on \p type is done in where the
/// target lacks it, as for `_Float16`, and otherwise \p type.
QualType getEvaluationType(ASTContext &ast, QualType type);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_ARITHMETIC_H

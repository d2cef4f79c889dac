//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Pointers to members: their conversions, and the fields that they name.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_CXX_MEMBERPOINTERS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_CXX_MEMBERPOINTERS_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

/// Converts \p value to a bool, or to a \p type that differs in no offset.
Value convertMemberPointer(FunctionGen &f, Value value, mlir::Type type);
/// Emits a cast between the members of a base and those of a derived class.
Value emitMemberPointerCast(FunctionGen &f, const CastExpr *e);

/// Emits the left operand of a `.*` or a `->*`.
Place emitMemberObject(FunctionGen &f, const BinaryOperator *e);
/// Returns the field of \p object that \p member, a pointer of \p type, names.
Place getPointedField(FunctionGen &f, const Place &object, Value member,
                      QualType type);
Place emitPointedField(FunctionGen &f, const BinaryOperator *e);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_CXX_MEMBERPOINTERS_H

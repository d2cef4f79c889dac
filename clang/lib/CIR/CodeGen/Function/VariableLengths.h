//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The lengths in variably modified types.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_VARIABLELENGTHS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_VARIABLELENGTHS_H

#include "FunctionGen.h"

namespace clang::CIRGen {

/// Evaluates the lengths in a variably modified type, and does nothing for any
/// other.
void emitLengths(FunctionGen &f, QualType type);
/// Does what the type name in an explicit cast calls for.
void emitCastType(FunctionGen &f, QualType type);
Value getLength(FunctionGen &f, const VariableArrayType *array);
/// Returns how many fixed-size elements a variable-length array has.
Value getElementCount(FunctionGen &f, QualType type);
/// Returns `sizeof`, whose lengths have been evaluated.
Value getByteSize(FunctionGen &f, QualType type);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_VARIABLELENGTHS_H

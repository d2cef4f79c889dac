//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What goes before and after the statements of a function, and its ways to
// return.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_BODIES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_BODIES_H

#include "Expr/Places.h"
#include "FunctionGen.h"

namespace clang::CIRGen {

/// Emits the parameters and the body, and leaves the outermost block.
/// \p arguments are those that `takeHiddenArguments` gave.
void emitBody(FunctionGen &f, mlir::ValueRange arguments);

/// \p isTailCall says that the statement has the attribute `musttail`.
void emitReturnStatement(FunctionGen &f, const ReturnStmt *s, bool isTailCall);
Place getResultPlace(FunctionGen &f);

/// Returns what the function's result holds.
void emitReturn(FunctionGen &f);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_BODIES_H

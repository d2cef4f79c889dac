//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `throw`, `try`, and the specifications that limit what a function throws.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_CXX_EXCEPTIONS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_CXX_EXCEPTIONS_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

void emitThrow(FunctionGen &f, const CXXThrowExpr *e);
/// Puts the handlers of \p s around what \p emitBody emits into a new region.
/// With \p rethrows, one that reaches its end throws the exception again.
void emitTry(FunctionGen &f, const CXXTryStmt *s,
             llvm::function_ref<void()> emitBody, bool rethrows = false);

/// The same for one `catch (...)` that the source does not spell.
void emitCatchAll(FunctionGen &f, llvm::function_ref<void()> emitBody,
                  llvm::function_ref<void()> emitHandler);

/// Puts the function's `noexcept` or `throw(...)` around its finished body.
void enforceExceptionSpec(FunctionGen &f);
/// Names the routines that the function's cleanups and handlers rely on.
void finishExceptions(FunctionGen &f);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_CXX_EXCEPTIONS_H

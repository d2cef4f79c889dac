//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares the emission of coroutines, and of `co_await`, `co_yield`
// and `co_return`.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_CXX_COROUTINES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_CXX_COROUTINES_H

#include "Function/FunctionGen.h"
#include "clang/AST/StmtCXX.h"

namespace clang::CIRGen {

/// Emits all that follows the prologue of a coroutine, to its `return`.
void emitCoroutine(FunctionGen &f, const CoroutineBodyStmt *s);

void emitCoreturn(FunctionGen &f, const CoreturnStmt *s);

/// Emits \p e as far as its resumption, and returns what then gives its value.
const Expr *emitSuspension(FunctionGen &f, const CoroutineSuspendExpr *e);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_CXX_COROUTINES_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the optimiser is told about a loop.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_LOOPHINTS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_LOOPHINTS_H

#include "FunctionGen.h"

namespace clang::CIRGen {

/// Gives \p loop the properties that C, the command line and the pragmas in
/// \p attrs promise or ask for. \p condition is null in `for (;;)`.
void addLoopHints(FunctionGen &f, mlir::Operation *loop, const Stmt *s,
                  const Expr *condition, const Stmt *body,
                  llvm::ArrayRef<const Attr *> attrs);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_LOOPHINTS_H

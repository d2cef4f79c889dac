//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Statements.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_STATEMENTS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_STATEMENTS_H

#include "FunctionGen.h"

namespace clang::CIRGen {

void emitStatement(FunctionGen &f, const Stmt *s);
/// Emits \p s as a block that ends where the current region does.
void emitRegionBody(FunctionGen &f, const Stmt *s);
/// Emits `({ ... })`, whose value, if it has one, goes to \p dest.
void emitStatementExpr(FunctionGen &f, const StmtExpr *e, const Place &dest);
/// Emits the `for` statement \p loop with \p hints, and with what \p emitBody
/// emits in place of its body.
void emitLoopAround(FunctionGen &f, const Stmt *loop,
                    llvm::ArrayRef<const Attr *> hints,
                    llvm::function_ref<void()> emitBody);
void emitGoto(FunctionGen &f, const LabelDecl *label);

/// Returns whether a jump from outside \p s can lead into it.
bool containsLabel(const Stmt *s, bool countCases = true);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_STATEMENTS_H

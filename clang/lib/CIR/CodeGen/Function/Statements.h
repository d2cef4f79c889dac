//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Statements, and the declarations that stand among them.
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
void emitGoto(FunctionGen &f, const LabelDecl *label);
/// Returns what the function's result slot holds.
void emitReturn(FunctionGen &f);
/// Returns whether a jump from outside \p s can lead into it.
bool containsLabel(const Stmt *s, bool countCases = true);

void emitDeclaration(FunctionGen &f, const Decl *decl);
void emitParameter(FunctionGen &f, const ParmVarDecl *decl, Value value);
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

void emitAsm(FunctionGen &f, const GCCAsmStmt *s);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_STATEMENTS_H

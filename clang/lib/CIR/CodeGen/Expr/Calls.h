//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Calls of functions and builtins. A result of any type is a value, which is
// null for void.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_CALLS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_CALLS_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

Value emitCall(FunctionGen &f, const CallExpr *e);
/// Emits \p e as an ordinary call of \p callee.
Value emitCallOf(FunctionGen &f, const CallExpr *e, Symbol callee);

struct Argument {
  Value value;
  QualType type;
};
/// Calls \p callee, a function of \p type that \p decl may have declared.
Value emitCallOf(FunctionGen &f, Symbol callee, const FunctionType *type,
                 const Decl *decl, llvm::ArrayRef<Argument> args);
/// Calls a function of the compiler's run-time library.
Value emitRuntimeCall(FunctionGen &f, llvm::StringRef name, QualType result,
                      llvm::ArrayRef<Argument> args);

/// Returns the address of the list that \p e names in `va_start` and the like.
Value emitVAList(FunctionGen &f, const Expr *e);
Value emitVAArg(FunctionGen &f, const VAArgExpr *e);

/// Emits a call of \p callee, whose builtin ID is \p id. That includes the
/// functions of the C library that the compiler knows.
Value emitBuiltin(FunctionGen &f, const CallExpr *e, const FunctionDecl *callee,
                  unsigned id);
/// Emits `__builtin_object_size(e, kind)` as a `size_t`. \p pointer is the
/// value of \p e, if that has been emitted.
Value emitObjectSize(FunctionGen &f, const Expr *e, unsigned kind,
                     bool isDynamic, Value pointer = {});

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_CALLS_H

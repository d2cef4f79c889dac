//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The place that the name of a variable or a function stands for.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_VARIABLES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_VARIABLES_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

/// \p e is a `DeclRefExpr`, or a `MemberExpr` that names no field.
Place emitName(FunctionGen &f, const Expr *e);
/// Returns the value that \p e reads, if it names a constant without using the
/// object. That object need not exist, or be in reach.
mlir::TypedAttr tryReadConstant(FunctionGen &f, const Expr *e);
/// Returns the object of \p type that \p symbol is.
Place getGlobal(FunctionGen &f, Symbol symbol, llvm::Align align,
                QualType type);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_VARIABLES_H

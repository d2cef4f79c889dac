//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Initialisers and other expressions whose value is known before the program
// runs.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_CONSTANTS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_CONSTANTS_H

#include "ModuleGen.h"

namespace clang::CIRGen {

/// Returns \p e as a constant of \p type, or null if it is none. Only the
/// initialiser of a static object may name a function's own compound literals
/// or ignore side effects.
mlir::TypedAttr tryEmitConstant(ModuleGen &module, const Expr *e, QualType type,
                                bool isStatic);
/// Returns \p value as a constant of \p type, or null if it cannot be one.
mlir::TypedAttr tryEmitConstant(ModuleGen &module, const APValue &value,
                                QualType type, bool isStatic = false);
/// Returns the value that the static object \p decl starts with, or null if
/// code has to give it one.
mlir::TypedAttr tryEmitInitialValue(ModuleGen &module, const VarDecl *decl);
/// Returns what zero-initialisation gives. A null pointer to a field is not
/// zero.
mlir::TypedAttr getNullConstant(ModuleGen &module, QualType type);
mlir::TypedAttr getStringConstant(const StringLiteral *literal,
                                  cir::ArrayType type);

/// These visit the parts of an initialiser list in order, with each `#embed`
/// spread out, until \p visit returns false. They return whether it never did.
bool forEachElement(const InitListExpr *list,
                    llvm::function_ref<bool(const Expr *)> visit);
bool forEachField(
    const InitListExpr *list, const RecordDecl *record,
    llvm::function_ref<bool(const FieldDecl *, const Expr *)> visit);
/// Returns whether the elements after those of \p list keep the values that an
/// earlier designator gave them. Otherwise they are zero.
bool keepsRest(const InitListExpr *list);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_CONSTANTS_H

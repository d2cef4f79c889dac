//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Parameters, and the declarations that stand among statements.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_DECLARATIONS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_DECLARATIONS_H

#include "FunctionGen.h"

namespace clang::CIRGen {

void emitDeclaration(FunctionGen &f, const Decl *decl);
/// The two halves of that. A condition is tested between them.
void emitVariable(FunctionGen &f, const VarDecl *decl);
void emitBindings(FunctionGen &f, const VarDecl *decl);
void emitParameter(FunctionGen &f, const ParmVarDecl *decl, Value value);
/// Gives \p decl its storage and its cleanup, around what \p initialize emits.
void emitLocal(FunctionGen &f, const VarDecl *decl,
               llvm::function_ref<void(const Place &)> initialize);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_DECLARATIONS_H

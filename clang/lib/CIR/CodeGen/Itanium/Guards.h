//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Runs an initialiser once, and registers a destructor to run at the end.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_GUARDS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_GUARDS_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

/// Emits \p initialize so that it runs only the first time that control passes,
/// for the static object \p decl whose symbol is \p object.
void emitGuarded(FunctionGen &f, const VarDecl *decl, cir::GlobalOp object,
                 llvm::function_ref<void()> initialize);
/// Has the \p type in \p object destroyed when the program ends, or the thread.
/// \p owner is the variable whose life it has.
void registerDestructor(FunctionGen &f, const VarDecl *owner, Symbol object,
                        QualType type);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_GUARDS_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The hidden parameters of methods, and the variants that the Itanium ABI gives
// a constructor or a destructor.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_STRUCTORS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_STRUCTORS_H

#include "Module/ModuleGen.h"

namespace clang::CIRGen {

/// Returns whether \p decl takes the table of virtual tables after `this`.
bool needsVTT(GlobalDecl decl);
/// Counts `this` and the table.
unsigned countHiddenParameters(GlobalDecl decl);
/// The base variant of an inheriting constructor has no use for its arguments
/// if they are for a virtual base.
bool takesArguments(GlobalDecl decl);

/// Returns the type of a free function that is called as \p decl is.
const FunctionType *getCalledType(ModuleGen &module, GlobalDecl decl);
/// The same for a definition. That of a K&R function has a prototype inside.
const FunctionType *getDefinedType(ModuleGen &module, GlobalDecl decl);
/// The same for any method of \p record that has \p type.
const FunctionType *getMethodType(ModuleGen &module,
                                  const CXXRecordDecl *record,
                                  const FunctionProtoType *type);

/// Returns the symbols that a definition of \p decl has.
llvm::SmallVector<GlobalDecl, 3> getVariants(const DeclaratorDecl *decl);
/// Returns the variant for a base, and anything but a structor as it is.
GlobalDecl getBaseVariant(GlobalDecl decl);

/// Returns the function that does just what the variant \p decl does, if no
/// other file counts on the symbol of \p decl. Otherwise returns null.
GlobalDecl getReplacement(ModuleGen &module, GlobalDecl decl);
/// Returns whether the complete and base variants of \p decl have one body.
bool hasOneBody(ModuleGen &module, const CXXMethodDecl *decl);
/// Puts \p op, the definition of \p decl, in the comdat of its other variants
/// if they have one. Returns whether it is an alias, and so is done.
bool shareBody(ModuleGen &module, GlobalDecl decl, cir::FuncOp op);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_STRUCTORS_H

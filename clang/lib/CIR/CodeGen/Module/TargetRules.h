//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What single targets ask of code generation, beyond their calling conventions.
// Each rule is either followed here, or the construct that needs it is refused.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_TARGETRULES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_TARGETRULES_H

#include "ModuleGen.h"

namespace clang::CIRGen {

class AttributeBag;

/// Adds what every declaration of a function has, a definition too.
void addTargetDeclarationRules(ModuleGen &module, AttributeBag &bag,
                               const FunctionDecl *decl);
void addTargetDefinitionRules(ModuleGen &module, AttributeBag &bag,
                              const FunctionDecl *decl);
/// Sets the address space and section of the variable \p decl, or of a constant
/// of the compiler's own if that is null.
void placeGlobal(ModuleGen &module, cir::GlobalOp op, const VarDecl *decl);
/// Tells the target that other object files see a symbol or a call of \p type.
void noteExposedType(ModuleGen &module, QualType type);
/// Refuses to make or test a null pointer in an object of \p type, unless all
/// its bits are zero.
void checkNullIsZero(ModuleGen &module, QualType type, SourceLocation loc);
/// Reports a call or a definition in \p function that passes floats in
/// registers which the function may not use.
void checkFloatRegisters(ModuleGen &module, const FunctionDecl *function,
                         const Signature &signature);
/// Returns whether a comdat may hold several symbols, and have any name.
bool hasComdatGroups(ModuleGen &module);
/// Returns whether the builtin \p id may be a plain call of the C library.
bool isLibraryCall(ModuleGen &module, unsigned id);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_TARGETRULES_H

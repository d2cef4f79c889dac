//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What makes a function an interrupt handler, on each target that has them.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_INTERRUPTS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_INTERRUPTS_H

#include "ModuleGen.h"

namespace clang::CIRGen {

class AttributeBag;

/// Adds what a declaration of \p decl has, if that is a handler.
void describeHandler(ModuleGen &module, AttributeBag &bag,
                     const FunctionDecl *decl);
/// Adds what only its definition \p op has.
void defineHandler(ModuleGen &module, AttributeBag &bag, cir::FuncOp op,
                   const FunctionDecl *decl);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_INTERRUPTS_H

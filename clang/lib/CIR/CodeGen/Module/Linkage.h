//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// How a symbol links: its linkage, visibility, section and the like.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_LINKAGE_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_LINKAGE_H

#include "ModuleGen.h"

namespace clang::CIRGen {

/// \p isDefined says that the module has a body, a value or an alias for it.
void setLinkage(ModuleGen &module, cir::FuncOp op, const FunctionDecl *decl,
                bool isDefined);
void setLinkage(ModuleGen &module, cir::GlobalOp op, const VarDecl *decl,
                bool isDefined);
/// Sets the linkage of a function of the run-time library.
void setRuntimeLinkage(ModuleGen &module, cir::FuncOp op);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_LINKAGE_H

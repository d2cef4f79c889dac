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

using LinkageKind = cir::GlobalLinkageKind;

/// Returns whether the symbol of \p decl has the name that C++ gives it, and
/// not one that the program chose.
bool hasMangledName(ModuleGen &module, const DeclaratorDecl *decl);

LinkageKind getLinkage(ModuleGen &module, const DeclaratorDecl *decl,
                       bool isDefined);
/// Returns whether a definition may be left out if the module has no use for
/// it.
bool isDiscardable(LinkageKind linkage);
/// Returns whether several files may have a definition.
bool isShared(LinkageKind linkage);
cir::TLSModel getTLSModel(ModuleGen &module, const VarDecl *decl);

/// \p isDefined says that the module has a body, a value or an alias for it.
void setLinkage(ModuleGen &module, cir::FuncOp op, const FunctionDecl *decl,
                bool isDefined);
void setLinkage(ModuleGen &module, cir::GlobalOp op, const VarDecl *decl,
                bool isDefined);
/// These set the linkage of a symbol that the compiler makes.
void setLinkage(ModuleGen &module, cir::FuncOp op, LinkageKind linkage,
                LinkageInfo visibility = {}, bool isDefined = true);
void setLinkage(ModuleGen &module, cir::GlobalOp op, LinkageKind linkage,
                LinkageInfo visibility = {}, bool isDefined = true);
/// Sets the linkage of a function of the run-time library.
void setRuntimeLinkage(ModuleGen &module, cir::FuncOp op);

/// Makes \p op, which has its linkage, another name of \p target.
void makeAlias(ModuleGen &module, cir::FuncOp op,
               mlir::FlatSymbolRefAttr target);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_LINKAGE_H

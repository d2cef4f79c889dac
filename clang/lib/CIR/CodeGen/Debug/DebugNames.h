//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares how debug information spells what C++ declares.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGNAMES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGNAMES_H

#include "DebugTable.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::CIRGen {
class DebugTypes;

/// Returns the name of \p decl in its scope, with any template arguments.
std::string getDebugName(DebugTable &table, const NamedDecl *decl);

/// Returns a node for each argument, if \p decl is a template's specialisation.
SmallVector<mlir::Attribute> getTemplateParameters(DebugTypes &types,
                                                   const NamedDecl *decl);

/// Returns the bits of an integer or a float, and otherwise null.
mlir::Attribute getDebugConstant(ModuleGen &module, const APValue &value);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGNAMES_H

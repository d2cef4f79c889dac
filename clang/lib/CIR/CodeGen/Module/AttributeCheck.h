//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sees to it that no attribute of the source is dropped in silence.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_ATTRIBUTECHECK_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_ATTRIBUTECHECK_H

#include "clang/AST/Type.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class AttributedStmt;
} // namespace clang

namespace clang::CIRGen {

class ModuleGen;

/// Refuses each attribute that CIRGen does not know. Only what is emitted is
/// checked, so a header may declare anything.
class AttributeCheck {
public:
  explicit AttributeCheck(ModuleGen &module) : module(module) {}

  /// Checks \p decl, its parameters and its type as that was written.
  void check(const Decl *decl, bool isDefinition = true);
  void check(const AttributedStmt *s);
  void check(QualType type);

private:
  void check(const Attr *attr, bool isDefinition);

  ModuleGen &module;
  llvm::DenseSet<const Type *> checkedTypes;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_ATTRIBUTECHECK_H

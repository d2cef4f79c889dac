//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares what the modules that a unit is part of, or imports, add to it.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_MODULES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_MODULES_H

#include "clang/AST/ASTContext.h"
#include "clang/Basic/Module.h"

namespace clang::CIRGen {

class Modules {
public:
  explicit Modules(ASTContext &ast) : ast(ast) {}

  /// Notes an import, and returns the declarations that the unit has to emit
  /// for it.
  llvm::SmallVector<const Decl *> import(Module *imported);
  /// The same for the module that the unit declares, if there is one.
  llvm::SmallVector<const Decl *> enterOwn();

  /// Returns the module whose initialiser the unit defines, or null.
  Module *getInterface() const;
  /// Returns the modules whose initialisers run before the unit's own.
  llvm::SmallVector<Module *> getDependencies() const;

private:
  void addInitializers(Module *part,
                       llvm::SmallVectorImpl<const Decl *> &decls);

  ASTContext &ast;
  llvm::SetVector<Module *> named;
  llvm::SmallPtrSet<Module *, 8> seen;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_MODULES_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The globals that no declaration names: strings, constants of the compiler's
// own, and objects that an expression makes.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_LITERALS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_LITERALS_H

#include "Symbols.h"
#include "llvm/Support/Alignment.h"

namespace clang::CIRGen {

class Literals {
public:
  explicit Literals(ModuleGen &module) : module(module) {}

  Symbol getString(const StringLiteral *literal, llvm::StringRef name = ".str");
  Symbol getCompoundLiteral(const CompoundLiteralExpr *literal);
  /// Returns the global of a temporary that a static reference keeps alive.
  /// With \p isConstant, it has the value that Clang's evaluator gave it, and
  /// its op is null if that cannot be emitted. Otherwise code must fill it.
  Symbol getTemporary(const MaterializeTemporaryExpr *e, bool isConstant);
  /// Returns the object that a template parameter or a `source_location` names.
  /// Its op is null if \p decl is neither.
  Symbol getObject(const ValueDecl *decl);
  /// Adds a private constant, whose name starts with \p name.
  Symbol addConstant(mlir::TypedAttr value, llvm::Align align,
                     const llvm::Twine &name);

private:
  ModuleGen &module;
  llvm::DenseMap<const void *, Symbol> known;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_LITERALS_H

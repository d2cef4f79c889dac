//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The variables of a shader that outlive a function, other than its uniforms.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_GLOBALS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_GLOBALS_H

#include "Lvalues.h"

namespace clang::CIRGen::hlsl {

class Globals {
public:
  explicit Globals(ModuleGen &module) : module(module) {}

  /// Sorts the file's variables, and emits the function that initialises those
  /// which need code.
  void declare(llvm::ArrayRef<const VarDecl *> all);
  /// Calls that function, if there is one.
  void initialize(FunctionGen &f);
  /// Has a library's exports call it too.
  void addConstructor();
  void declareLocal(FunctionGen &f, const VarDecl *decl);

  /// These return nothing unless \p e names such a variable, or a constant.
  std::optional<Place> tryEmitVariable(FunctionGen &f, const Expr *e);
  Value tryEmitConstant(FunctionGen &f, const Expr *e);

  Place getBuiltIn(FunctionGen &f, spv::BuiltIn kind, QualType type);
  /// Returns the one variable that has \p type in a storage class through which
  /// stages pass data.
  Place getShared(FunctionGen &f, spv::StorageClass storage, QualType type,
                  llvm::StringRef name);
  /// Moves the `groupshared` variable that \p e names into \p storage. Returns
  /// false if it names none.
  bool tryMove(const Expr *e, spv::StorageClass storage);

private:
  cir::GlobalOp get(const VarDecl *decl);
  cir::GlobalOp declareStatic(const VarDecl *decl);
  mlir::TypedAttr fold(const VarDecl *decl);
  void emitInitializer(FunctionGen &f, const VarDecl *decl);

  ModuleGen &module;
  llvm::DenseMap<const VarDecl *, cir::GlobalOp> variables;
  llvm::DenseMap<unsigned, cir::GlobalOp> builtIns;
  llvm::DenseMap<std::pair<unsigned, mlir::Type>, cir::GlobalOp> shared;
  std::optional<Helper> initializer;
};

} // namespace clang::CIRGen::hlsl

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_GLOBALS_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The module's part in front-end profiles: the counters of each function, and
// the tables that `llvm-cov` reads.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_PROFILE_PROFILES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_PROFILE_PROFILES_H

#include "Module/StockTables.h"

namespace llvm {
class Constant;
} // namespace llvm

namespace clang::CIRGen {

class Profiles {
public:
  explicit Profiles(ModuleGen &module) : module(module) {}

  /// Returns the counters that the body of \p op advances or is weighed by, or
  /// null if it has none. They last as long as the module.
  const Counters *assign(GlobalDecl decl, cir::FuncOp op);
  /// Returns the module's copy of a table of Clang's generator.
  Symbol import(const llvm::GlobalVariable &table);

  /// Has coverage report the functions of \p parsed that were not emitted.
  void noteUnused(const ParsedDecls &parsed);
  /// Copies the tables for coverage from the classifier's finished \p source.
  void importCoverage(const llvm::Module &source);

private:
  const Counters &assign(GlobalDecl decl, llvm::StringRef name, cir::FuncOp op);
  void noteUnused(const Decl *decl);
  mlir::TypedAttr convert(const llvm::Constant *value);

  ModuleGen &module;
  llvm::StringMap<Counters> byName;
  llvm::DenseMap<const llvm::GlobalVariable *, Symbol> imported;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_PROFILE_PROFILES_H

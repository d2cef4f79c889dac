//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Asks Clang's own generator for numbers and tables that have to match other
// compilers' to the bit. They come from the AST alone, and no code is emitted.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_STOCKTABLES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_STOCKTABLES_H

#include "ModuleGen.h"

namespace llvm {
class Function;
class GlobalVariable;
} // namespace llvm

namespace clang::CIRGen {

/// The counters of one function.
struct Counters {
  /// Holds the function's name in profiles. Null unless it is instrumented.
  llvm::GlobalVariable *name = nullptr;
  uint64_t hash = 0;
  unsigned size = 0;
  llvm::DenseMap<const Stmt *, unsigned> indices;
  /// What the profile in use says of each counter. Empty if it says nothing.
  std::vector<uint64_t> values;
  /// By that profile, how often the statements ran before which control parts
  /// or joins.
  llvm::DenseMap<const Stmt *, uint64_t> executions;
};

/// Numbers the counters of \p decl, and notes its regions for coverage. \p stub
/// has the name and the linkage of the function, and is given its metadata.
/// Returns no counters for a function that is to have none.
Counters assignCounters(ModuleGen &module, GlobalDecl decl,
                        llvm::Function &stub);
/// Has coverage report \p decl as never run, unless it gets counters.
void noteForCoverage(ModuleGen &module, const FunctionDecl *decl);

/// Returns the number by which `-fsanitize=kcfi` knows the function \p type.
mlir::IntegerAttr getKCFIType(ModuleGen &module, QualType type);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_STOCKTABLES_H

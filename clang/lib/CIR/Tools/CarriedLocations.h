//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Takes MLIR's locations through LLVM IR, and through MLIR's importer.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TOOLS_CARRIEDLOCATIONS_H
#define STRUT_CLANG_LIB_CIR_TOOLS_CARRIEDLOCATIONS_H

#include "mlir/IR/Location.h"

namespace llvm {
class Instruction;
class Module;
} // namespace llvm

namespace cir {

class CarriedLocations {
public:
  /// \p module has no debug information.
  void
  attach(llvm::Module &module,
         llvm::function_ref<mlir::Location(const llvm::Instruction &)> find);
  /// Gives the imported \p symbol the location \p own, and each op in it that
  /// of its instruction.
  void restore(mlir::Operation *symbol, mlir::Location own) const;

private:
  llvm::SmallVector<mlir::Location> table;
};

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_TOOLS_CARRIEDLOCATIONS_H

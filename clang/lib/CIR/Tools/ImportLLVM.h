//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Takes emitted LLVM IR into the LLVM dialect, which can say less than LLVM.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TOOLS_IMPORTLLVM_H
#define STRUT_CLANG_LIB_CIR_TOOLS_IMPORTLLVM_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace cir {

enum class Import {
  AsEmitted,
  /// Scalars are SSA values, and ops have locations but no debug information.
  ForCore
};

/// Emits \p module as `emitLLVM` does, and returns the result in the LLVM
/// dialect. Returns null after one error at a place in \p module.
mlir::OwningOpRef<mlir::ModuleOp> emitLLVMDialect(mlir::ModuleOp module,
                                                  Import purpose);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_TOOLS_IMPORTLLVM_H

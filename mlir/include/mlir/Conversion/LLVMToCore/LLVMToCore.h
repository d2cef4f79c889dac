//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Raises a C program from the LLVM dialect to MLIR's core dialects, and lowers
// it again. docs/core-mlir.md describes the result.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_CONVERSION_LLVMTOCORE_LLVMTOCORE_H
#define STRUT_MLIR_CONVERSION_LLVMTOCORE_LLVMTOCORE_H

#include "mlir/IR/BuiltinOps.h"
#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace mlir::core {

/// Adds the dialects that a core module may have, with what lowers them.
void registerDialects(DialectRegistry &registry);

/// Makes SSA values of the scalars of \p module, which is yet to be imported,
/// and takes out of each loop what it never changes.
void promoteScalars(llvm::Module &module);

/// Which loops get a remark: those that are affine, and those that are not.
struct Remarks {
  bool passed = false, missed = false;
};
/// The name that `-Rpass` knows the remarks by, and how they begin.
constexpr StringLiteral passName = "cir-to-core",
                        passedRemark = "loop is affine",
                        missedRemark = "loop is not affine: ";

LogicalResult raise(ModuleOp module, Remarks remarks);

/// Lowers \p module in place, and translates it. With \p hasLineTables, its
/// locations become debug information. Returns null after an error.
std::unique_ptr<llvm::Module> translateToLLVMIR(ModuleOp module,
                                                llvm::LLVMContext &context,
                                                bool hasLineTables);

} // namespace mlir::core

#endif // STRUT_MLIR_CONVERSION_LLVMTOCORE_LLVMTOCORE_H

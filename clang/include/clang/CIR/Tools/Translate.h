//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The whole way from CIR as a user wrote it to LLVM IR, as a function and as
// the pass `cir-to-llvm`. The pass `cir-to-core` goes on to MLIR's own
// dialects.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_TOOLS_TRANSLATE_H
#define STRUT_CLANG_CIR_TOOLS_TRANSLATE_H

#include "mlir/IR/BuiltinOps.h"
#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace cir {

/// The target of a module that names none.
constexpr llvm::StringRef defaultTriple = "x86_64-unknown-linux-gnu";

struct TranslateOptions {
  /// Replaces the module's `cir.triple`, unless it is empty.
  llvm::StringRef triple;
  /// Without it, signatures go to LLVM as they are written.
  bool lowerCallConv = true;
};

/// Lowers \p module in place, from before or after ABI lowering, and emits it.
/// Returns null after an error.
std::unique_ptr<llvm::Module> translateToLLVMIR(mlir::ModuleOp module,
                                                llvm::LLVMContext &context,
                                                TranslateOptions options = {});

void registerCIRToLLVMPass();
void registerCIRToCorePass();

} // namespace cir

#endif // STRUT_CLANG_CIR_TOOLS_TRANSLATE_H

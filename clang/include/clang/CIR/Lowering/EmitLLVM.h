//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The step from CIR to LLVM IR.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_LOWERING_EMITLLVM_H
#define STRUT_CLANG_CIR_LOWERING_EMITLLVM_H

#include "mlir/IR/BuiltinOps.h"
#include <memory>

namespace llvm {
class BasicBlock;
class LLVMContext;
class Module;
} // namespace llvm

namespace cir {

struct Unit;

struct EmitOptions {
  /// The module came straight from CIRGen, so it needs no checks, and each
  /// function's body may be freed once it is emitted.
  bool fromCIRGen = false;
  /// Is told of each op without regions, once that is emitted, and of the
  /// blocks in which it began and ended.
  llvm::function_ref<void(mlir::Operation *, llvm::BasicBlock &)> onEmitted =
      nullptr;
  /// The part of the module to emit, if not all. The module is then only read,
  /// so other threads may emit its other units.
  const Unit *unit = nullptr;
};

/// Emits \p module, which `cir-lowering-prepare` and `cir-call-conv-lowering`
/// have run on. Its control flow may be structured or flat. The target is the
/// module's `cir.triple`. Returns null after reporting an error.
std::unique_ptr<llvm::Module> emitLLVM(mlir::ModuleOp module,
                                       llvm::LLVMContext &context,
                                       EmitOptions options = {});

} // namespace cir

#endif // STRUT_CLANG_CIR_LOWERING_EMITLLVM_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The steps of `core::raise`, in their order. Each leaves a valid module that
// means what it did before.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_RAISE_H
#define STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_RAISE_H

#include "mlir/Conversion/LLVMToCore/LLVMToCore.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::core {

/// Holds the operand of `llvm.module_flags`. As an op, that would stop the
/// translations that know nothing of LLVM.
constexpr StringLiteral moduleFlagsAttrName = "llvm.module_flags";
/// Says of a function that each memref parameter is a C pointer.
constexpr StringLiteral barePointersAttrName = "llvm.bareptr";

/// Returns whether `arith` and `memref` take \p type. Wider floats stay in the
/// LLVM dialect, since MLIR reads a decimal constant through a `double`.
bool isCoreScalar(Type type);

/// Returns the name of an item of `passthrough`, which may also have a value.
StringRef getPassthroughName(Attribute item);

/// Returns whether \p function passes an attribute through to LLVM whose name
/// begins with \p prefix.
bool hasPassthrough(Operation *function, StringRef prefix);

void raiseFunctions(ModuleOp module);
void raiseOps(FunctionOpInterface function);
/// Turns the branches of \p function into `scf`, if it has only plain ones.
LogicalResult structure(FunctionOpInterface function, Remarks remarks);
void raiseLoops(FunctionOpInterface function, SymbolTable &symbols,
                Remarks remarks);
void raiseArrays(ModuleOp module, SymbolTable &symbols);

} // namespace mlir::core

#endif // STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_RAISE_H

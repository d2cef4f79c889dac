//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The overrides of the memory slot interfaces, which the layout extension
// installs once the LLVM dialect is loaded.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_LIB_DIALECT_LLVMIR_SLOTOVERRIDES_H
#define STRUT_MLIR_LIB_DIALECT_LLVMIR_SLOTOVERRIDES_H

namespace mlir {
class MLIRContext;

namespace LLVM {

/// Overrides the methods behind SROA that depend on sizes or offsets.
void overrideSlotSplitting(MLIRContext *context);

/// Does the same for mem2reg.
void overrideSlotPromotion(MLIRContext *context);

} // namespace LLVM
} // namespace mlir

#endif // STRUT_MLIR_LIB_DIALECT_LLVMIR_SLOTOVERRIDES_H

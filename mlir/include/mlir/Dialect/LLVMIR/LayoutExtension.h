//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes the LLVM dialect itself use the layout of TypeLayout.h.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_DIALECT_LLVMIR_LAYOUTEXTENSION_H
#define STRUT_MLIR_DIALECT_LLVMIR_LAYOUTEXTENSION_H

namespace mlir {
class DialectRegistry;

namespace LLVM {

/// In contexts that use `registry`, corrects what `DataLayout` answers for
/// structs and arrays, and how SROA and mem2reg rewrite the dialect's ops.
void registerLayoutExtension(DialectRegistry &registry);

} // namespace LLVM
} // namespace mlir

#endif // STRUT_MLIR_DIALECT_LLVMIR_LAYOUTEXTENSION_H

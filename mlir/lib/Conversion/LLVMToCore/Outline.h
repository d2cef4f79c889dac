//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Moves a part of a function into a function of its own.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_OUTLINE_H
#define STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_OUTLINE_H

#include "mlir/IR/SymbolTable.h"

namespace mlir::core {

/// Leaves only a call and the terminator in \p block, which is the only one of
/// its region. The callee has the name of its caller, and then \p suffix.
void outline(Block &block, StringRef suffix, SymbolTable &symbols);

} // namespace mlir::core

#endif // STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_OUTLINE_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Keeps the translation of a long table of pointers or structs linear.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_TABLES_H
#define STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_TABLES_H

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::core {

/// Makes a struct of short arrays, with the same bytes, of \p global if it is a
/// long array that is built element by element.
void cutTable(LLVM::GlobalOp global);

} // namespace mlir::core

#endif // STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_TABLES_H

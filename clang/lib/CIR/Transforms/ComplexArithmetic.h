//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Expands complex products and quotients into arithmetic on their parts.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_COMPLEXARITHMETIC_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_COMPLEXARITHMETIC_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"

namespace cir {

/// Replaces \p op, a `cir.complex.mul` or a `cir.complex.div`. Fails if it
/// needs a library function that the module does not declare.
llvm::LogicalResult expandComplexOp(mlir::Operation *op,
                                    mlir::SymbolTableCollection &symbols);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_COMPLEXARITHMETIC_H

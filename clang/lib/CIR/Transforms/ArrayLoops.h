//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns `cir.array.ctor` and `cir.array.dtor` into plain loops.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_ARRAYLOOPS_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_ARRAYLOOPS_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"

namespace cir {

/// Replaces \p op, which is one of the two, by a scope with the loop in it.
ScopeOp lowerArrayLoop(mlir::Operation *op);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_ARRAYLOOPS_H

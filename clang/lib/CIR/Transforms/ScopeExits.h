//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Spells out what happens on the ways out of a region.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_SCOPEEXITS_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_SCOPEEXITS_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"

namespace cir {

/// Replaces the handlers, the cleanup scopes and the `scoped` flags in \p body,
/// a function's, by code in front of each exit. So that a caller needs no walk
/// of its own,
/// \p visit sees every op before it is copied, and may replace it.
llvm::LogicalResult lowerScopeExits(
    mlir::Region &body,
    llvm::function_ref<llvm::LogicalResult(mlir::Operation *)> visit = nullptr);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_SCOPEEXITS_H

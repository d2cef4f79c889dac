//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The steps from structured control flow to a graph of blocks.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_FLATCONTROLFLOW_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_FLATCONTROLFLOW_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"

namespace cir {

using LabelSet = llvm::DenseSet<BlockAddrInfoAttr>;

/// Inlines every region of \p function, which has no cleanup scopes.
void inlineRegions(FuncOp function);

/// Adds the labels whose address \p op, a global or an op in a function, takes.
void collectTakenLabels(mlir::Operation *op, LabelSet &taken);

/// Replaces the gotos of a flat \p function by branches, and removes the labels
/// that are not \p taken.
void solveGotos(FuncOp function, const LabelSet &taken);

/// Makes each value in a flat \p function dominate its uses, where a jump to a
/// label or a case passes its definition.
llvm::LogicalResult repairDominance(FuncOp function);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_FLATCONTROLFLOW_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The rewrites after which a function maps to SPIR-V instruction by
// instruction.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_PREPARE_H
#define STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_PREPARE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/PassManager.h"

namespace llvm::spirv {

class Variables;

/// Rewrites the operations that SPIR-V lacks, or has only for 32 bits, in terms
/// of those that it has.
void expandOperations(Function &F);

/// Gives each access one path from a SPIR-V variable, right before it. That
/// leaves no resource handles. Returns false after reporting an error.
bool lowerAccesses(Function &F, Variables &Vars);

/// A selection or a loop.
struct Construct {
  BasicBlock *Merge = nullptr;
  /// Null for a selection.
  BasicBlock *Continue = nullptr;
};

struct ControlFlow {
  DenseMap<const BasicBlock *, Construct> Headers;
  /// The blocks, with each construct's before its merge block.
  SmallVector<BasicBlock *> Order;
};

/// Reshapes the control flow into properly nested selections and loops.
ControlFlow structurize(Function &F, FunctionAnalysisManager &AM);

} // namespace llvm::spirv

#endif // STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_PREPARE_H

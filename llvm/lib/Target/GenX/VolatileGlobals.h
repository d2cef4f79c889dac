//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A volatile global lives in registers on GenX, and loading it copies nothing.
// The loaded value, and any bitcast of it, is good only until the next store.
// This file tells where such a value can still be used.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TARGET_GENX_VOLATILEGLOBALS_H
#define STRUT_LLVM_LIB_TARGET_GENX_VOLATILEGLOBALS_H

#include "RewriteQueue.h"
#include "llvm/ADT/DenseSet.h"

namespace llvm::genx {

/// Returns the global that \p V is a `load` or `llvm.genx.vload` of, or null.
const GlobalVariable *getLoadedGlobal(const Value *V);

class VolatileGlobals {
public:
  VolatileGlobals(Function &F, const RewriteQueue &Order);

  /// Whether \p V can be used at \p At, which it dominates.
  bool canUseAt(Value *V, const Instruction &At);

  /// Whether \p V can be used wherever \p I is.
  bool canReplace(const Instruction &I, Value *V);

private:
  bool isStoredIn(const GlobalVariable *G, unsigned Begin, unsigned End) const;
  bool isIntactOnEntry(const Instruction &Load, const BasicBlock &BB);

  const RewriteQueue &Order;
  /// The positions of each reachable block, as a half-open range.
  DenseMap<const BasicBlock *, std::pair<unsigned, unsigned>> Blocks;
  /// The sorted positions of the stores to each global. Calls, which may store
  /// to any, are under null.
  DenseMap<const GlobalVariable *, SmallVector<unsigned>> Stores;
  /// What isIntactOnEntry has found so far.
  DenseMap<std::pair<const Instruction *, const BasicBlock *>, bool> Intact;
};

} // namespace llvm::genx

#endif // STRUT_LLVM_LIB_TARGET_GENX_VOLATILEGLOBALS_H

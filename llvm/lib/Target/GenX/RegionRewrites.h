//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The rewrites of GenXRegionCollapsing, numbered as in docs/genx-regions.md.
// Each looks at one instruction and emits a replacement for it, or returns
// null. None changes existing IR, so the pass can still turn the result down.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TARGET_GENX_REGIONREWRITES_H
#define STRUT_LLVM_LIB_TARGET_GENX_REGIONREWRITES_H

#include "RegionBuilder.h"
#include "llvm/ADT/DenseSet.h"

namespace llvm::genx {

/// What the rewrites know about the function, and their way to add to it.
struct RewriteContext {
  RegionBuilder &Builder;
  /// Region calls to leave alone: malformed ones, and predefined registers.
  DenseSet<const Value *> Pinned;
  /// The arithmetic that computes offsets.
  DenseSet<const Value *> OffsetArithmetic;
  /// Whether the function builds vectors that may be poison in part.
  bool HasPoisonLanes = false;

  explicit RewriteContext(RegionBuilder &Builder) : Builder(Builder) {}

  /// Describe \p V if it is a region call that may be rewritten.
  std::optional<RegionCall> matchRegion(Value *V) const;
  std::optional<RegionCall> matchRead(Value *V) const;
  std::optional<RegionCall> matchWrite(Value *V) const;

  /// Matches a write, through a bitcast, that nothing but \p V's one user sees.
  std::optional<RegionCall> matchSingleUseWrite(Value *V) const;

  /// Matches a read, through bitcasts, of the region that \p Write writes.
  std::optional<RegionCall>
  matchReadOfSameRegion(Value *V, const RegionCall &Write) const;
};

using Rewrite = Value *(Instruction &I, RewriteContext &Ctx);

// SimplifyRegions.cpp
Rewrite foldWholeRegion;        // 1
Rewrite foldConstantRegion;     // 2
Rewrite foldReadOfWrite;        // 3
Rewrite foldWriteOfRead;        // 3
Rewrite makeOffsetVectorDirect; // 4
Rewrite foldTruncOfRead;        // 5
Rewrite foldExtractOfRead;      // 5
Rewrite sinkOffsetAddend;       // 5
Rewrite simplifyGenerally;      // 5

// CollapseReads.cpp
Rewrite hoistBitCastOverRead; // 6
Rewrite collapseReadOfRead;   // 7
Rewrite splitRepeatingRead;   // 8

// CollapseWrites.cpp
Rewrite dropOverwrittenWrite;       // 9
Rewrite moveBitCastOffWritten;      // 10
Rewrite collapseReadModifyWrite;    // 11
Rewrite collapseWritesIntoConstant; // 12

} // namespace llvm::genx

#endif // STRUT_LLVM_LIB_TARGET_GENX_REGIONREWRITES_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The patterns that the region rewrites share.
//
//===----------------------------------------------------------------------===//

#include "RegionRewrites.h"

using namespace llvm;
using namespace llvm::genx;

std::optional<RegionCall> RewriteContext::matchRegion(Value *V) const {
  if (!isRegionCall(*V) || Pinned.contains(V))
    return std::nullopt;
  // Folding can put a region out of bounds, or onto a predefined register.
  std::optional<RegionCall> RC =
      expectedToOptional(RegionCall::parse(*cast<CallInst>(V)));
  if (RC && isGenXCall(*stripBitCasts(RC->Vector), "read.predef.reg"))
    return std::nullopt;
  return RC;
}

std::optional<RegionCall> RewriteContext::matchRead(Value *V) const {
  std::optional<RegionCall> RC = matchRegion(V);
  return RC && !RC->Written ? RC : std::nullopt;
}

std::optional<RegionCall> RewriteContext::matchWrite(Value *V) const {
  std::optional<RegionCall> RC = matchRegion(V);
  return RC && RC->Written ? RC : std::nullopt;
}

std::optional<RegionCall> RewriteContext::matchSingleUseWrite(Value *V) const {
  if (auto *Cast = dyn_cast<BitCastInst>(V); Cast && Cast->hasOneUse())
    V = Cast->getOperand(0);
  return isa<CallInst>(V) && V->hasOneUse() ? matchWrite(V) : std::nullopt;
}

std::optional<RegionCall>
RewriteContext::matchReadOfSameRegion(Value *V, const RegionCall &Write) const {
  std::optional<RegionCall> Read = matchRead(stripBitCasts(V));
  return Read && Read->Access.isSameAs(Write.Access) ? Read : std::nullopt;
}

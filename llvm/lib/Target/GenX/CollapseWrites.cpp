//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Rewrites 9 to 12: those that drop, retype and merge region writes.
//
//===----------------------------------------------------------------------===//

#include "RegionRewrites.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::genx;

Value *genx::dropOverwrittenWrite(Instruction &I, RewriteContext &Ctx) {
  std::optional<RegionCall> Second = Ctx.matchWrite(&I);
  if (!Second)
    return nullptr;
  std::optional<RegionCall> First = Ctx.matchSingleUseWrite(Second->Vector);
  const RegionAccess &A = Second->Access;
  if (!First || !First->Access.isSameAs(A) ||
      (A.Mask && A.Mask != First->Access.Mask))
    return nullptr;
  RegionBuilder &B = Ctx.Builder;
  return B.createWrite(B.createCast(First->Vector, I.getType()),
                       Second->Written, A);
}

Value *genx::moveBitCastOffWritten(Instruction &I, RewriteContext &Ctx) {
  std::optional<RegionCall> Write = Ctx.matchWrite(&I);
  if (!Write || !isa<BitCastInst>(Write->Written))
    return nullptr;
  RegionBuilder &B = Ctx.Builder;
  Value *Old = Write->Vector, *Written = stripBitCasts(Write->Written);
  std::optional<RegionAccess> A = Write->Access.retype(
      Old->getType(), Written->getType(), I.getDataLayout());
  if (!A)
    return nullptr;

  // On the way through wider elements, a poison lane would take its neighbours
  // with it.
  if (A->ElementBytes > Write->Access.ElementBytes && Ctx.HasPoisonLanes &&
      !isa<UndefValue>(Old) && !isGuaranteedNotToBePoison(Old))
    Old = B.CreateFreeze(Old);
  Old = B.createElementCast(Old, Written->getType());
  return B.createCast(B.createWrite(Old, Written, *A), I.getType());
}

/// Emits one write of what \p Inner writes into the part that \p Outer writes.
/// The caller knows that the rest of that part changes nothing.
static Value *mergeWrites(const RegionCall &Outer, const RegionCall &Inner,
                          RegionBuilder &B) {
  // An element that the part holds twice ends up as the later copy, which need
  // not be the one that Inner changed.
  if (Outer.Access.mayOverlapItself())
    return nullptr;
  std::optional<RegionAccess> A =
      B.compose(Outer.Vector->getType(), Outer.Access, Inner.Access);
  return A ? B.createWrite(Outer.Vector, Inner.Written, *A) : nullptr;
}

Value *genx::collapseReadModifyWrite(Instruction &I, RewriteContext &Ctx) {
  std::optional<RegionCall> Outer = Ctx.matchWrite(&I);
  if (!Outer)
    return nullptr;
  std::optional<RegionCall> Inner = Ctx.matchWrite(Outer->Written);
  if (!Inner)
    return nullptr;
  std::optional<RegionCall> Read =
      Ctx.matchReadOfSameRegion(Inner->Vector, *Outer);
  if (!Read || stripBitCasts(Read->Vector) != stripBitCasts(Outer->Vector))
    return nullptr;
  return mergeWrites(*Outer, *Inner, Ctx.Builder);
}

/// Returns the value of every element of \p V, if that is one constant.
static Constant *getConstantSplat(Value *V) {
  auto *C = dyn_cast<Constant>(V);
  return C && C->getType()->isVectorTy() ? C->getSplatValue() : C;
}

Value *genx::collapseWritesIntoConstant(Instruction &I, RewriteContext &Ctx) {
  std::optional<RegionCall> Outer = Ctx.matchWrite(&I);
  if (!Outer || !isa<Constant>(Outer->Vector))
    return nullptr;
  std::optional<RegionCall> Inner = Ctx.matchWrite(Outer->Written);
  if (!Inner)
    return nullptr;
  Constant *Splat = getConstantSplat(Inner->Vector);
  if (!isa<UndefValue>(Inner->Vector) &&
      (!Splat || Splat != getConstantSplat(Outer->Vector)))
    return nullptr;
  return mergeWrites(*Outer, *Inner, Ctx.Builder);
}

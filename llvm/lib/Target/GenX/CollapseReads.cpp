//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Rewrites 6 to 8: those that merge, retype and split region reads.
//
//===----------------------------------------------------------------------===//

#include "RegionRewrites.h"
#include "VolatileGlobals.h"

using namespace llvm;
using namespace llvm::genx;

Value *genx::hoistBitCastOverRead(Instruction &I, RewriteContext &Ctx) {
  if (!isa<BitCastInst>(I))
    return nullptr;
  std::optional<RegionCall> Read = Ctx.matchRead(I.getOperand(0));
  if (!Read || !(Read->Call->hasOneUse() ||
                 getLoadedGlobal(stripBitCasts(Read->Vector))))
    return nullptr;
  std::optional<RegionAccess> A = Read->Access.retype(
      Read->Vector->getType(), I.getType(), I.getDataLayout());
  if (!A)
    return nullptr;
  Value *Vector = Ctx.Builder.createElementCast(Read->Vector, I.getType());
  return Ctx.Builder.createRead(I.getType(), Vector, *A);
}

/// Whether rewrite 8 splits a read of \p R. Rewrite 7 must not make such a
/// read, or the two would undo each other for ever.
static bool isIndirectRepeat(const Region &R) {
  return R.Addressing == Region::Indirect &&
         (R.repeatsRows() || R.repeatsColumns());
}

/// Whether several reads each take one element of \p Read. If \p Read is
/// indirect, merging would turn one costly access into several.
static bool isPickedApart(const RegionCall &Read, const RewriteContext &Ctx) {
  return hasNItemsOrMore(Read.Call->user_begin(), Read.Call->user_end(), 2,
                         [&](User *U) {
                           std::optional<RegionCall> Pick = Ctx.matchRead(U);
                           return Pick && Pick->Access.NumElements == 1;
                         });
}

/// Emits one read that gives the \p ResultTy which \p Inner picks from the bits
/// of \p Outer. It works in the element type of either, whichever fits both.
static Value *mergeReads(const RegionCall &Outer, const RegionAccess &Inner,
                         Type *ResultTy, RegionBuilder &B) {
  const DataLayout &DL = B.getDataLayout();
  for (Type *Ty : {ResultTy, Outer.Call->getType()}) {
    std::optional<RegionAccess> NewOuter =
        Outer.Access.retype(Outer.Vector->getType(), Ty, DL);
    if (!NewOuter)
      continue;
    std::optional<Region> NewInner =
        Inner.changeElementSize(NewOuter->ElementBytes);
    if (!NewInner)
      continue;
    Value *Vector = B.createElementCast(Outer.Vector, Ty);
    std::optional<RegionAccess> A = B.compose(
        Vector->getType(), *NewOuter, {*NewInner, Inner.VariableOffset});
    if (!A || isIndirectRepeat(*A))
      continue;
    if (Ty != ResultTy)
      Ty = FixedVectorType::get(Ty->getScalarType(), A->NumElements);
    return B.createCast(B.createRead(Ty, Vector, *A), ResultTy);
  }
  return nullptr;
}

Value *genx::collapseReadOfRead(Instruction &I, RewriteContext &Ctx) {
  std::optional<RegionCall> Read = Ctx.matchRead(&I);
  if (!Read)
    return nullptr;
  RegionAccess Inner = Read->Access;
  Value *Source = Read->Vector;
  Type *Ty = I.getType();

  // An extension keeps each element at its index, so it can wait until after
  // the read.
  auto *Extension = dyn_cast<CastInst>(stripBitCasts(Source));
  if (!isa_and_present<SExtInst, ZExtInst>(Extension))
    Extension = nullptr;
  if (Extension) {
    std::optional<int64_t> Bytes =
        getElementBytes(Extension->getSrcTy(), I.getDataLayout());
    if (!Bytes || !Inner.isDirect() ||
        Extension->getType()->getScalarType() != Ty->getScalarType())
      return nullptr;
    Inner.Offset = Inner.getIndex(0) * *Bytes;
    Inner.ElementBytes = *Bytes;
    Source = Extension->getOperand(0);
    Ty = Ty->getWithNewType(Source->getType()->getScalarType());
  }

  std::optional<RegionCall> Outer = Ctx.matchRead(stripBitCasts(Source));
  if (!Outer || (!Outer->Access.isDirect() && Inner.NumElements == 1 &&
                 isPickedApart(*Outer, Ctx)))
    return nullptr;
  Value *Merged = mergeReads(*Outer, Inner, Ty, Ctx.Builder);
  if (!Merged || !Extension)
    return Merged;
  return Ctx.Builder.CreateCast(Extension->getOpcode(), Merged, I.getType());
}

Value *genx::splitRepeatingRead(Instruction &I, RewriteContext &Ctx) {
  std::optional<RegionCall> Read = Ctx.matchRead(&I);
  if (!Read || !isIndirectRepeat(Read->Access))
    return nullptr;
  const RegionAccess &A = Read->Access;

  RegionAccess Once = A;
  Once.Width = A.repeatsColumns() ? 1 : A.Width;
  Once.NumElements = Once.Width * (A.repeatsRows() ? 1 : A.getNumRows());
  Type *OnceTy =
      FixedVectorType::get(I.getType()->getScalarType(), Once.NumElements);

  RegionAccess Repeat;
  Repeat.ElementBytes = A.ElementBytes;
  Repeat.NumElements = A.NumElements;
  Repeat.Width = A.Width;
  Repeat.VStride = Once.getNumRows() > 1 ? 1 : 0;
  Repeat.Stride = Once.Width > 1 ? 1 : 0;

  RegionBuilder &B = Ctx.Builder;
  return B.createRead(I.getType(), B.createRead(OnceTy, Read->Vector, Once),
                      Repeat);
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Rewrites 1 to 5: those that remove a region or put it in a simpler form,
// without composing it with another.
//
//===----------------------------------------------------------------------===//

#include "GenXLowerRegions.h"
#include "RegionRewrites.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::genx;
using namespace llvm::PatternMatch;

Value *genx::foldWholeRegion(Instruction &I, RewriteContext &Ctx) {
  std::optional<RegionCall> RC = Ctx.matchRegion(&I);
  if (!RC || !RC->isWhole())
    return nullptr;
  return Ctx.Builder.createCast(RC->Written ? RC->Written : RC->Vector,
                                I.getType());
}

static Value *foldReadOfUniform(const RegionCall &Read, RegionBuilder &B) {
  Type *Ty = Read.Call->getType();
  if (isa<PoisonValue>(Read.Vector))
    return PoisonValue::get(Ty);
  if (isa<UndefValue>(Read.Vector))
    return UndefValue::get(Ty);
  Value *Splat = getSplatValue(Read.Vector);
  if (!Splat || !Ty->isVectorTy())
    return Splat;
  return B.CreateVectorSplat(getNumElements(Ty), Splat);
}

Value *genx::foldConstantRegion(Instruction &I, RewriteContext &Ctx) {
  std::optional<RegionCall> RC = Ctx.matchRegion(&I);
  if (!RC)
    return nullptr;
  Value *Mask = RC->Access.Mask;
  if (!RC->Written) {
    if (Value *V = foldReadOfUniform(*RC, Ctx.Builder))
      return V;
  } else if (isa<UndefValue>(RC->Written) || (Mask && match(Mask, m_Zero()))) {
    return RC->Vector;
  }
  if (all_of(RC->Call->args(), IsaPred<Constant>) &&
      RC->Access.getConstantIndices())
    return expandRegion(*RC, Ctx.Builder);
  return nullptr;
}

Value *genx::foldReadOfWrite(Instruction &I, RewriteContext &Ctx) {
  std::optional<RegionCall> Read = Ctx.matchRead(&I);
  if (!Read)
    return nullptr;
  std::optional<RegionCall> Write = Ctx.matchSingleUseWrite(Read->Vector);
  if (!Write || Write->Access.Masked || !Write->Access.isSameAs(Read->Access) ||
      Write->Access.mayOverlapItself())
    return nullptr;
  return Ctx.Builder.createCast(Write->Written, I.getType());
}

Value *genx::foldWriteOfRead(Instruction &I, RewriteContext &Ctx) {
  std::optional<RegionCall> Write = Ctx.matchWrite(&I);
  if (!Write)
    return nullptr;
  std::optional<RegionCall> Read =
      Ctx.matchReadOfSameRegion(Write->Written, *Write);
  if (!Read)
    return nullptr;
  if (stripBitCasts(Read->Vector) == stripBitCasts(Write->Vector))
    return Write->Vector;
  if (isa<UndefValue>(Write->Vector) && Read->Vector->getType() == I.getType())
    return Read->Vector;
  return nullptr;
}

Value *genx::makeOffsetVectorDirect(Instruction &I, RewriteContext &Ctx) {
  std::optional<RegionCall> RC = Ctx.matchRegion(&I);
  if (!RC || RC->Access.Addressing != Region::MultiIndirect)
    return nullptr;
  std::optional<SmallVector<int64_t>> Indices = RC->Access.getConstantIndices();
  if (!Indices)
    return nullptr;
  std::optional<Region> R =
      Region::fromIndices(*Indices, RC->Access.ElementBytes);
  if (!R || !R->isEncodable())
    return nullptr;
  R->Masked = RC->Access.Masked;
  RegionAccess Direct{*R, nullptr, RC->Access.Mask};
  return RC->Written ? Ctx.Builder.createWrite(RC->Vector, RC->Written, Direct)
                     : Ctx.Builder.createRead(I.getType(), RC->Vector, Direct);
}

Value *genx::foldTruncOfRead(Instruction &I, RewriteContext &Ctx) {
  if (!isa<TruncInst>(I))
    return nullptr;
  const DataLayout &DL = I.getDataLayout();
  std::optional<RegionCall> Read = Ctx.matchRead(I.getOperand(0));
  std::optional<int64_t> Bytes = getElementBytes(I.getType(), DL);
  if (!Read || !Bytes)
    return nullptr;

  // Read the least significant piece of each element.
  RegionAccess A = Read->Access;
  Ctx.Builder.alignOffset(A);
  int64_t Ratio = A.ElementBytes / *Bytes;
  if (DL.isBigEndian())
    A.Offset += A.ElementBytes - *Bytes;
  A.ElementBytes = *Bytes;
  A.VStride *= Ratio;
  A.Stride *= Ratio;
  A.ParentWidth *= Ratio;
  if (!A.isEncodable() || !isInt<32>(A.ParentWidth))
    return nullptr;
  Value *Pieces = Ctx.Builder.createElementCast(Read->Vector, I.getType());
  return Ctx.Builder.createRead(I.getType(), Pieces, A);
}

Value *genx::foldExtractOfRead(Instruction &I, RewriteContext &Ctx) {
  if (!isa<ExtractElementInst>(I))
    return nullptr;
  // Any index but zero gives poison, so the index does not matter.
  std::optional<RegionCall> Read = Ctx.matchRead(I.getOperand(0));
  if (!Read || Read->Access.NumElements != 1)
    return nullptr;
  return Ctx.Builder.createRead(I.getType(), Read->Vector, Read->Access);
}

/// Splits \p V into a variable part and a constant addend, which may be zero.
static std::pair<Value *, Constant *> splitAddend(Value *V) {
  Value *X;
  Constant *C;
  if (match(V, m_c_Add(m_Value(X), m_ImmConstant(C))))
    return {X, C};
  if (match(V, m_Sub(m_Value(X), m_ImmConstant(C))))
    return {X, ConstantExpr::getNeg(C)};
  return {V, Constant::getNullValue(V->getType())};
}

/// Moves constants outwards by one operation. Offset arithmetic is visited
/// operands first, so they gather in a final `add`, where a region's Offset and
/// the hardware's address immediate find them.
Value *genx::sinkOffsetAddend(Instruction &I, RewriteContext &Ctx) {
  if (!Ctx.OffsetArithmetic.contains(&I))
    return nullptr;
  RegionBuilder &B = Ctx.Builder;
  Instruction::BinaryOps Opcode = cast<BinaryOperator>(I).getOpcode();
  Value *LHS = I.getOperand(0), *RHS = I.getOperand(1);
  if (I.isCommutative() && isa<Constant>(LHS))
    std::swap(LHS, RHS);
  bool ByConstant = match(RHS, m_ImmConstant());
  auto [X, C] = splitAddend(LHS);
  auto [Y, D] = splitAddend(RHS);

  switch (Opcode) {
  case Instruction::Add:
  case Instruction::Sub:
    if (ByConstant) {
      bool IsFinalForm =
          Opcode == Instruction::Add && X == LHS && LHS == I.getOperand(0);
      return IsFinalForm ? nullptr
                         : B.CreateAdd(X, B.CreateBinOp(Opcode, C, RHS));
    }
    if (X == LHS && Y == RHS)
      return nullptr;
    return B.CreateAdd(B.CreateBinOp(Opcode, X, Y),
                       B.CreateBinOp(Opcode, C, D));
  case Instruction::Mul:
  case Instruction::Shl:
    if (!ByConstant || X == LHS)
      return nullptr;
    return B.CreateAdd(B.CreateBinOp(Opcode, X, RHS),
                       B.CreateBinOp(Opcode, C, RHS));
  default:
    return nullptr;
  }
}

Value *genx::simplifyGenerally(Instruction &I, RewriteContext &Ctx) {
  if (isRegionCall(I))
    return nullptr;
  if (Value *V = simplifyInstruction(&I, SimplifyQuery(I.getDataLayout())))
    return V;
  if (isa<BitCastInst>(I) && isa<BitCastInst>(I.getOperand(0)))
    return Ctx.Builder.createCast(I.getOperand(0), I.getType());
  return nullptr;
}

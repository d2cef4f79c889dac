//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The genx-lower-regions pass. A region with constant indices becomes
// shuffles; any other is read or written one element at a time.
//
//===----------------------------------------------------------------------===//

#include "GenXLowerRegions.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Target/GenX/GenXPasses.h"

using namespace llvm;
using namespace llvm::genx;

static Value *asVector(Value *V, IRBuilderBase &B) {
  return V->getType()->isVectorTy()
             ? V
             : B.CreateBitCast(V, FixedVectorType::get(V->getType(), 1));
}

static Value *getElement(Value *V, int64_t K, IRBuilderBase &B) {
  return V->getType()->isVectorTy() ? B.CreateExtractElement(V, K) : V;
}

/// Emits the vector index of each element of \p A.
static SmallVector<Value *> emitIndices(const RegionAccess &A,
                                        IRBuilderBase &B) {
  Value *Starts = nullptr;
  if (Value *Offset = A.VariableOffset) {
    // The sum wraps at 16 bits, so it comes before the extension.
    Type *Ty = Offset->getType();
    if (A.Offset)
      Offset = B.CreateAdd(Offset, ConstantInt::getSigned(Ty, A.Offset));
    Starts = B.CreateLShr(B.CreateZExt(Offset, Ty->getWithNewBitWidth(32)),
                          Log2_64(A.ElementBytes));
  }

  SmallVector<Value *> Indices;
  for (int64_t Row : seq(A.getNumRows())) {
    Value *Start =
        Starts ? getElement(Starts, Row, B) : B.getInt32(A.getIndex(0));
    for (int64_t K : seq(Row * A.Width, (Row + 1) * A.Width)) {
      int64_t Distance = A.getIndex(K) - A.getIndex(0);
      Indices.push_back(Distance ? B.CreateAdd(Start, B.getInt32(Distance))
                                 : Start);
    }
  }
  return Indices;
}

static Value *gather(Value *Vector, ArrayRef<int64_t> Indices,
                     IRBuilderBase &B) {
  return B.CreateShuffleVector(Vector, to_vector_of<int>(Indices));
}

static Value *expandRead(const RegionCall &RC, IRBuilderBase &B) {
  Value *Vector = asVector(RC.Vector, B);
  Type *Ty = RC.Call->getType();
  if (!Ty->isVectorTy())
    return B.CreateExtractElement(Vector, emitIndices(RC.Access, B).front());
  if (auto Indices = RC.Access.getConstantIndices())
    return gather(Vector, *Indices, B);

  Value *Result = PoisonValue::get(Ty);
  for (auto [K, Index] : enumerate(emitIndices(RC.Access, B)))
    Result =
        B.CreateInsertElement(Result, B.CreateExtractElement(Vector, Index), K);
  return Result;
}

/// Returns \p Old with the elements of \p New at \p Indices.
static Value *scatter(Value *Old, Value *New, ArrayRef<int64_t> Indices,
                      IRBuilderBase &B) {
  int Length = getNumElements(Old->getType());
  SmallVector<int> Spread(Length, PoisonMaskElem);
  SmallVector<int> Blend = to_vector(seq(Length));
  for (auto [K, Index] : enumerate(Indices)) {
    Spread[Index] = K;
    Blend[Index] = Length + Index;
  }
  return B.CreateShuffleVector(Old, B.CreateShuffleVector(New, Spread), Blend);
}

static Value *expandWrite(const RegionCall &RC, IRBuilderBase &B) {
  const RegionAccess &A = RC.Access;
  Value *Vector = asVector(RC.Vector, B);
  // Where elements coincide, the last one that the mask lets through wins. A
  // select followed by a shuffle would let a masked one undo it.
  std::optional<SmallVector<int64_t>> Indices = A.getConstantIndices();
  if (Indices && !(A.Mask && A.mayOverlapItself())) {
    Value *New = asVector(RC.Written, B);
    if (A.Mask)
      New = B.CreateSelect(A.Mask, New, gather(Vector, *Indices, B));
    return scatter(Vector, New, *Indices, B);
  }

  for (auto [K, Index] : enumerate(emitIndices(A, B))) {
    Value *New =
        B.CreateInsertElement(Vector, getElement(RC.Written, K, B), Index);
    Vector =
        A.Mask ? B.CreateSelect(getElement(A.Mask, K, B), New, Vector) : New;
  }
  return Vector;
}

Value *genx::expandRegion(const RegionCall &RC, IRBuilderBase &B) {
  if (!RC.Written)
    return expandRead(RC, B);
  return B.CreateBitCast(expandWrite(RC, B), RC.Call->getType());
}

PreservedAnalyses GenXLowerRegionsPass::run(Function &F,
                                            FunctionAnalysisManager &) {
  // Replace last: an offset that folds to a constant on the way must not make
  // a later call malformed.
  SmallVector<std::pair<Instruction *, Value *>> Expansions;
  for (Instruction &I : instructions(F)) {
    if (!isRegionCall(I))
      continue;
    Expected<RegionCall> RC = RegionCall::parse(cast<CallInst>(I));
    if (!RC) {
      diagnoseMalformedRegion(cast<CallInst>(I), RC.takeError(), DS_Error);
      continue;
    }
    IRBuilder<> B(&I);
    Expansions.emplace_back(&I, expandRegion(*RC, B));
  }
  if (Expansions.empty())
    return PreservedAnalyses::all();

  for (auto [Call, Expansion] : Expansions) {
    if (isa<Instruction>(Expansion))
      Expansion->takeName(Call);
    Call->replaceAllUsesWith(Expansion);
    Call->eraseFromParent();
  }
  return PreservedAnalyses::none().preserveSet<CFGAnalyses>();
}

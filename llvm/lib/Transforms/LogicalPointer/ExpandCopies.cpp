//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Splits copies, zeroing, and loads and stores of aggregates into accesses of
// scalars and vectors. A byte count means nothing without a layout, so the
// type comes from what the pointers are known to address.
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/LogicalPointer/AccessPath.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::logical;

/// Longer arrays are copied in a loop.
static constexpr uint64_t MaxUnrolledElements = 16;
/// So are short arrays with more scalars, which nesting can make very many.
static constexpr uint64_t MaxUnrolledScalars = 256;

namespace {

class Expander {
public:
  explicit Expander(Function &F)
      : DL(F.getDataLayout()), B(F.getContext(), InstSimplifyFolder(DL)),
        IsShader(isShader(*F.getParent())) {}

  bool expand(Instruction &I);
  bool expandAsCopy(StoreInst &Store);

private:
  bool expand(MemIntrinsic &Call);
  Type *findCopiedType(Value *Pointer, uint64_t Size) const;
  bool isDense(Type *Ty) const;
  Value *stripCast(Value *Pointer) const;

  /// With no \p From, these write zeros.
  void copy(Type *Ty, Value *To, Value *From);
  void copyInLoop(ArrayType *Ty, Value *To, Value *From);
  Value *load(Type *Ty, Value *From);
  void store(Value *V, Value *To);

  const DataLayout &DL;
  IRBuilder<InstSimplifyFolder> B;
  bool IsShader;
};

} // namespace

/// Returns true if a copy by parts moves every byte of \p Ty unchanged.
bool Expander::isDense(Type *Ty) const {
  if (Ty->isArrayTy())
    return isDense(Ty->getArrayElementType());
  auto *Struct = dyn_cast<StructType>(Ty);
  if (!Struct)
    return DL.getTypeSizeInBits(Ty) == DL.getTypeAllocSizeInBits(Ty);
  return !DL.getStructLayout(Struct)->hasPadding() &&
         !(Struct->hasName() && Struct->getName().starts_with("union.")) &&
         all_of(Struct->elements(),
                [&](Type *Member) { return isDense(Member); });
}

Value *Expander::stripCast(Value *Pointer) const {
  auto *Cast = dyn_cast<AddrSpaceCastOperator>(Pointer);
  return IsShader && Cast ? stripCast(Cast->getPointerOperand()) : Pointer;
}

/// Returns the type of the \p Size bytes at \p Pointer, or null.
Type *Expander::findCopiedType(Value *Pointer, uint64_t Size) const {
  Type *Pointee = getPointeeType(Pointer);
  if (!Pointee || !Pointee->isSized())
    return nullptr;
  return findFirstMember(Pointee, [&](Type *Ty) {
    return DL.getTypeAllocSize(Ty) == TypeSize::getFixed(Size);
  });
}

Value *Expander::load(Type *Ty, Value *From) {
  if (!Ty->isAggregateType())
    return B.CreateAlignedLoad(Ty, From, Align(1));
  Value *Result = PoisonValue::get(Ty);
  for (unsigned I : seq<unsigned>(getNumParts(Ty)))
    if (!isPadding(getPartType(Ty, I)))
      Result = B.CreateInsertValue(
          Result, load(getPartType(Ty, I), createStep(B, Ty, From, I)), I);
  return Result;
}

void Expander::store(Value *V, Value *To) {
  Type *Ty = V->getType();
  if (!Ty->isAggregateType()) {
    B.CreateAlignedStore(V, To, Align(1));
    return;
  }
  for (unsigned I : seq<unsigned>(getNumParts(Ty)))
    if (!isPadding(getPartType(Ty, I)))
      store(B.CreateExtractValue(V, I), createStep(B, Ty, To, I));
}

void Expander::copyInLoop(ArrayType *Ty, Value *To, Value *From) {
  Instruction *After = &*B.GetInsertPoint();
  uint64_t Length = Ty->getNumElements();
  auto [Body, Index] = SplitBlockAndInsertSimpleForLoop(
      B.getIntN(isUInt<31>(Length) ? 32 : 64, Length), After->getIterator());
  B.SetInsertPoint(Body);
  Value *Source =
      From ? StructuredGEPInst::create(B, Ty, From, Index) : nullptr;
  copy(Ty->getElementType(), StructuredGEPInst::create(B, Ty, To, Index),
       Source);
  B.SetInsertPoint(After);
}

void Expander::copy(Type *Ty, Value *To, Value *From) {
  if (isPadding(Ty))
    return;
  if (!Ty->isAggregateType())
    return store(From ? load(Ty, From) : Constant::getNullValue(Ty), To);
  // References have to end up in registers, so their indices must be constant.
  if (Ty->isArrayTy() &&
      (getNumParts(Ty) > MaxUnrolledElements ||
       countScalars(Ty) > MaxUnrolledScalars) &&
      !(IsShader && holdsReference(Ty)))
    return copyInLoop(cast<ArrayType>(Ty), To, From);
  for (uint64_t I : seq(getNumParts(Ty))) {
    Value *Source = From ? createStep(B, Ty, From, I) : nullptr;
    copy(getPartType(Ty, I), createStep(B, Ty, To, I), Source);
  }
}

bool Expander::expand(MemIntrinsic &Call) {
  auto *Length = dyn_cast<ConstantInt>(Call.getLength());
  if (!Length || Call.isVolatile() || isa<MemMoveInst>(Call))
    return false;
  if (Length->isZero())
    return true;

  Value *To = stripCast(Call.getRawDest());
  Value *From = nullptr;
  Type *Ty = findCopiedType(To, Length->getZExtValue());
  if (auto *Copy = dyn_cast<MemCpyInst>(&Call)) {
    From = stripCast(Copy->getRawSource());
    Type *SourceTy = findCopiedType(From, Length->getZExtValue());
    if (!IsShader && Ty && SourceTy && Ty != SourceTy)
      return false;
    Ty = Ty ? Ty : SourceTy;
  } else if (auto *Byte =
                 dyn_cast<ConstantInt>(cast<MemSetInst>(Call).getValue());
             !Byte || !Byte->isZero()) {
    return false;
  }
  if (!Ty || (!IsShader && !isDense(Ty)))
    return false;
  copy(Ty, To, From);
  return true;
}

/// A store of zeros, or of what has just been loaded, can take a loop too.
bool Expander::expandAsCopy(StoreInst &Store) {
  Value *Stored = Store.getValueOperand();
  Type *Ty = Stored->getType();
  auto *Load = dyn_cast<LoadInst>(Stored);
  bool IsCopy = Load && Load->isSimple() && Load->hasOneUse() &&
                Load->getNextNode() == &Store;
  if (!IsShader || !Store.isSimple() ||
      !(IsCopy || isa<ConstantAggregateZero>(Stored)) ||
      countScalars(Ty) <= MaxUnrolledScalars)
    return false;
  B.SetInsertPoint(&Store);
  copy(Ty, stripCast(Store.getPointerOperand()),
       Load ? stripCast(Load->getPointerOperand()) : nullptr);
  Store.eraseFromParent();
  if (Load)
    Load->eraseFromParent();
  return true;
}

bool Expander::expand(Instruction &I) {
  B.SetInsertPoint(&I);
  if (auto *Call = dyn_cast<MemIntrinsic>(&I)) {
    if (!expand(*Call))
      return false;
  } else if (!isa<LoadInst, StoreInst>(I) || I.isVolatile() ||
             !getLoadStoreType(&I)->isAggregateType()) {
    return false;
  } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
    store(Store->getValueOperand(), stripCast(Store->getPointerOperand()));
  } else {
    I.replaceAllUsesWith(load(I.getType(), stripCast(I.getOperand(0))));
  }
  I.eraseFromParent();
  return true;
}

PreservedAnalyses LogicalExpandCopiesPass::run(Function &F,
                                               FunctionAnalysisManager &) {
  Expander Expand(F);
  bool Changed = false;
  for (StoreInst *Store : collect<StoreInst>(F))
    Changed |= Expand.expandAsCopy(*Store);
  for (Instruction *I : collect<Instruction>(F))
    Changed |= Expand.expand(*I);
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Scalar replacement of structured allocas. It reads paths, not byte offsets:
// a struct or array whose parts are all picked by constants becomes a variable
// for each part in use, and those are split in turn.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;

/// Whole loads and stores of larger types are not worth splitting.
static constexpr uint64_t MaxPartsOfWholeAccess = 64;

/// Returns the type that the user of \p U takes the pointer to address, or null
/// if it lets the pointer escape.
static Type *getViewedType(const Use &U) {
  if (const auto *GEP = dyn_cast<StructuredGEPInst>(U.getUser()))
    return GEP->getBaseType();
  if (const auto *Load = dyn_cast<LoadInst>(U.getUser()))
    return Load->isSimple() ? Load->getType() : nullptr;
  const auto *Store = dyn_cast<StoreInst>(U.getUser());
  if (Store && Store->isSimple() &&
      U.getOperandNo() == StoreInst::getPointerOperandIndex())
    return Store->getValueOperand()->getType();
  return nullptr;
}

/// Returns true if every access through \p Pointer stays in the \p Ty that it
/// addresses. C may get from the address of a member back to its struct.
static bool staysInside(const Value &Pointer, Type *Ty) {
  return all_of(Pointer.uses(), [&](const Use &U) {
    if (isa<LifetimeIntrinsic>(U.getUser()))
      return true;
    Type *Viewed = getViewedType(U);
    if (!Viewed || (Viewed->isArrayTy() && getNumParts(Viewed) == 0) ||
        !findFirstMember(Ty, [&](Type *Part) {
          return Part == Viewed ||
                 (Part->isVectorTy() && Part->getScalarType() == Viewed);
        }))
      return false;
    const auto *GEP = dyn_cast<StructuredGEPInst>(U.getUser());
    return !GEP || staysInside(*GEP, GEP->getResultElementType());
  });
}

namespace {

/// Splits one level of one variable.
class Splitter {
public:
  explicit Splitter(StructuredAllocaInst &Whole)
      : Whole(Whole), Ty(Whole.getAllocatedType()) {}

  /// Returns true if it changed the IR. The new variables go on \p Worklist.
  bool run(SmallVectorImpl<StructuredAllocaInst *> &Worklist);

private:
  bool removeEmptySteps();
  bool picksKnownParts(const Use &U) const;
  StructuredAllocaInst *getPart(uint64_t Index);
  void describePart(StructuredAllocaInst &Part, uint64_t Offset);
  void rewrite(Use &U);

  StructuredAllocaInst &Whole;
  Type *Ty;
  MapVector<uint64_t, StructuredAllocaInst *> Parts;
};

} // namespace

bool Splitter::removeEmptySteps() {
  SmallVector<User *> Users(Whole.users());
  bool Changed = false;
  while (!Users.empty()) {
    auto *GEP = dyn_cast<StructuredGEPInst>(Users.pop_back_val());
    if (!GEP || GEP->getNumIndices() != 0)
      continue;
    copy_if(GEP->users(), std::back_inserter(Users),
            IsaPred<StructuredGEPInst>);
    GEP->replaceAllUsesWith(&Whole);
    GEP->eraseFromParent();
    Changed = true;
  }
  return Changed;
}

bool Splitter::picksKnownParts(const Use &U) const {
  if (getViewedType(U) != Ty)
    return true; // A view of the first part.
  if (const auto *GEP = dyn_cast<StructuredGEPInst>(U.getUser()))
    return isa<ConstantInt>(GEP->getIndex(0));
  return getNumParts(Ty) <= MaxPartsOfWholeAccess;
}

/// Tells the debugger which bytes of the variable \p Part holds.
void Splitter::describePart(StructuredAllocaInst &Part, uint64_t Offset) {
  uint64_t Bits =
      Whole.getDataLayout().getTypeAllocSizeInBits(Part.getAllocatedType());
  for (DbgVariableRecord *Declare : findDVRDeclares(&Whole)) {
    std::optional<uint64_t> Size = Declare->getFragmentSizeInBits();
    if (!Size || Bits == 0 || Offset * 8 + Bits > *Size ||
        Declare->getExpression()->isComplex())
      continue;
    DbgVariableRecord *Copy = Declare->clone();
    Copy->replaceVariableLocationOp(&Whole, &Part);
    if (Bits != *Size)
      Copy->setExpression(*DIExpression::createFragmentExpression(
          Declare->getExpression(), Offset * 8, Bits));
    Copy->insertBefore(Declare);
  }
}

StructuredAllocaInst *Splitter::getPart(uint64_t Index) {
  StructuredAllocaInst *&Part = Parts[Index];
  if (Part)
    return Part;
  IRBuilder<> B(&Whole);
  Part = StructuredAllocaInst::create(B, getPartType(Ty, Index));
  if (Whole.hasName())
    Part->setName(Whole.getName() + "." + Twine(Index));

  // The accesses may rely on the alignment that the part had in the whole.
  const DataLayout &DL = Whole.getDataLayout();
  uint64_t Offset = DL.getIndexedOffsetInType(
      Ty, {B.getInt32(0), B.getIntN(Ty->isStructTy() ? 32 : 64, Index)});
  if (!isShader(*Whole.getModule()))
    Part->ensureAlign(commonAlignment(Whole.getAlign(), Offset));
  describePart(*Part, Offset);
  return Part;
}

void Splitter::rewrite(Use &U) {
  if (getViewedType(U) != Ty)
    return U.set(getPart(0));

  auto &I = *cast<Instruction>(U.getUser());
  IRBuilder<> B(&I);
  if (auto *GEP = dyn_cast<StructuredGEPInst>(&I)) {
    uint64_t Index = cast<ConstantInt>(GEP->getIndex(0))->getZExtValue();
    // Out of bounds is poison, for which any part will do.
    Value *Address = getPart(Index < getNumParts(Ty) ? Index : 0);
    if (GEP->getNumIndices() > 1)
      Address = StructuredGEPInst::create(
          B, getPartType(Ty, Index), Address,
          SmallVector<Value *>(drop_begin(GEP->indices())));
    I.replaceAllUsesWith(Address);
  } else if (isa<LoadInst>(I)) {
    Value *Result = PoisonValue::get(Ty);
    for (unsigned Index : seq<unsigned>(getNumParts(Ty)))
      Result = B.CreateInsertValue(
          Result, B.CreateLoad(getPartType(Ty, Index), getPart(Index)), Index);
    I.replaceAllUsesWith(Result);
  } else {
    for (unsigned Index : seq<unsigned>(getNumParts(Ty)))
      B.CreateStore(B.CreateExtractValue(I.getOperand(0), Index),
                    getPart(Index));
  }
  I.eraseFromParent();
}

bool Splitter::run(SmallVectorImpl<StructuredAllocaInst *> &Worklist) {
  if (!Ty->isAggregateType())
    return false;
  bool Changed = removeEmptySteps();
  if (!staysInside(Whole, Ty) ||
      !all_of(Whole.uses(), [&](const Use &U) { return picksKnownParts(U); }))
    return Changed;

  SmallVector<Instruction *> Markers;
  for (Use *U : to_vector(make_pointer_range(Whole.uses()))) {
    if (auto *Marker = dyn_cast<LifetimeIntrinsic>(U->getUser()))
      Markers.push_back(Marker);
    else
      rewrite(*U);
  }
  for (Instruction *Marker : Markers) {
    for (StructuredAllocaInst *Part : make_second_range(Parts))
      IRBuilder<>(Marker).Insert(Marker->clone())->setOperand(0, Part);
    Marker->eraseFromParent();
  }
  for (DbgVariableRecord *Declare : findDVRDeclares(&Whole))
    Declare->eraseFromParent();
  Whole.eraseFromParent();
  append_range(Worklist, make_second_range(Parts));
  return true;
}

PreservedAnalyses LogicalSROAPass::run(Function &F, FunctionAnalysisManager &) {
  SmallVector<StructuredAllocaInst *> Worklist =
      collect<StructuredAllocaInst>(F);
  bool Changed = false;
  while (!Worklist.empty())
    Changed |= Splitter(*Worklist.pop_back_val()).run(Worklist);
  return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>()
                 : PreservedAnalyses::all();
}

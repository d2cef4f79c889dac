//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Gives a shader a GPU's arithmetic, in which every operation has some result
// and no other effect. LLVM would take an overflow or a division by zero for
// proof that the code around it never runs.
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstVisitor.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::logical;

static bool isKnownBelow(Value *V, uint64_t End, const DataLayout &DL) {
  return computeConstantRangeIncludingKnownBits(V, /*ForSigned=*/false, DL)
      .getUnsignedMax()
      .ult(End);
}

Value *logical::narrowIndex(IRBuilderBase &B, Value *Index) {
  if (Index->getType()->getIntegerBitWidth() <= 32)
    return B.CreateZExt(Index, B.getInt32Ty());
  if (isa<ZExtInst, SExtInst>(Index)) {
    auto *Cast = cast<CastInst>(Index);
    return B.CreateIntCast(Cast->getOperand(0), B.getInt32Ty(),
                           isa<SExtInst>(Cast));
  }
  auto *Op = dyn_cast<BinaryOperator>(Index);
  if (!Op ||
      !is_contained({Instruction::Add, Instruction::Mul}, Op->getOpcode()))
    return B.CreateTrunc(Index, B.getInt32Ty());
  Value *Left = narrowIndex(B, Op->getOperand(0));
  return B.CreateBinOp(Op->getOpcode(), Left,
                       narrowIndex(B, Op->getOperand(1)));
}

void logical::guardLane(Instruction &Access) {
  Value *Vector = Access.getOperand(0);
  unsigned Lanes = getNumParts(Vector->getType());
  Use &Lane = Access.getOperandUse(Access.getNumOperands() - 1);
  if (isKnownBelow(Lane, Lanes, Access.getDataLayout()))
    return;
  IRBuilder<InstSimplifyFolder> B(Access.getContext(),
                                  InstSimplifyFolder(Access.getDataLayout()));
  B.SetInsertPoint(&Access);
  Value *Index = narrowIndex(B, Lane);
  Lane.set(
      B.CreateBinaryIntrinsic(Intrinsic::umin, Index, B.getInt32(Lanes - 1)));
  if (isa<ExtractElementInst>(Access))
    return;
  Value *InRange = B.CreateICmpULT(Index, B.getInt32(Lanes));
  Value *Inserted = B.Insert(Access.clone());
  replaceAndErase(Access, B.CreateSelect(InRange, Inserted, Vector));
}

Use *logical::findUnsafeLane(StoreInst &Store, unsigned &Lanes) {
  auto *GEP = dyn_cast<StructuredGEPInst>(Store.getPointerOperand());
  if (!GEP)
    return nullptr;
  Type *Ty = GEP->getBaseType();
  for (Use &Index : GEP->indices()) {
    if (Ty->isVectorTy()) {
      Lanes = getNumParts(Ty);
      return isKnownBelow(Index, Lanes, Store.getDataLayout()) ? nullptr
                                                               : &Index;
    }
    Ty = StructuredGEPInst::getTypeAtIndex(Ty, Index);
  }
  return nullptr;
}

/// Pointers and handles stay undefined: no value would do for them, and the
/// use of one is reported.
static Constant *define(Constant *C) {
  Type *Ty = C->getType();
  if (!isa<UndefValue, ConstantAggregate>(C))
    return C;
  if (Ty->isIntegerTy() || Ty->isFloatingPointTy())
    return Constant::getNullValue(Ty);
  SmallVector<Constant *> Parts;
  for (unsigned Index : seq<unsigned>(getNumParts(Ty)))
    Parts.push_back(define(C->getAggregateElement(Index)));
  if (Parts.empty())
    return C;
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return ConstantStruct::get(Struct, Parts);
  if (auto *Array = dyn_cast<ArrayType>(Ty))
    return ConstantArray::get(Array, Parts);
  return ConstantVector::get(Parts);
}

bool logical::replaceUndefinedValues(Function &F) {
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    for (Use &Operand : I.operands()) {
      auto *C = dyn_cast<Constant>(Operand);
      if (Constant *Defined = C ? define(C) : nullptr; Defined != C) {
        Operand.set(Defined);
        Changed = true;
      }
    }
  }
  return Changed;
}

/// Removes the attributes of a function or a call that a shader may break.
template <typename T> static void dropAttributes(T &Holder) {
  AttributeMask OfValues = AttributeFuncs::getUBImplyingAttributes();
  for (Attribute::AttrKind Kind : {Attribute::NoAlias, Attribute::NoFPClass,
                                   Attribute::NonNull, Attribute::Range})
    OfValues.addAttribute(Kind);
  Holder.removeRetAttrs(OfValues);
  for (unsigned Argument : seq<unsigned>(Holder.arg_size()))
    Holder.removeParamAttrs(Argument, OfValues);
  Holder.removeFnAttr(Attribute::MustProgress);
  Holder.removeFnAttr("no-infs-fp-math");
  Holder.removeFnAttr("no-nans-fp-math");
}

static void dropPromises(Instruction &I) {
  I.dropPoisonGeneratingAnnotations();
  if (auto *Call = dyn_cast<CallInst>(&I))
    dropAttributes(*Call);
  I.setMetadata(LLVMContext::MD_noundef, nullptr);
  // The node is changed in place, since the latches of a loop must share it.
  MDNode *Hints = I.getMetadata(LLVMContext::MD_loop);
  if (MDNode *Promise = findOptionMDForLoopID(Hints, "llvm.loop.mustprogress"))
    Hints->replaceOperandWith(
        find(Hints->operands(), Promise) - Hints->op_begin(),
        MDNode::get(I.getContext(),
                    MDString::get(I.getContext(), "strut.loop.may_not_end")));
}

static void dropPromises(Function &F) {
  if (!F.isIntrinsic())
    dropAttributes(F);
  for (Instruction *I : collect<Instruction>(F)) {
    auto *Call = dyn_cast<IntrinsicInst>(I);
    if (Call && Call->use_empty() &&
        is_contained({Intrinsic::assume, Intrinsic::invariant_start},
                     Call->getIntrinsicID()))
      I->eraseFromParent();
    else
      dropPromises(*I);
  }
}

namespace {

/// Each guard is folded as it is built, so a safe constant gets none.
class Definer : public InstVisitor<Definer> {
public:
  explicit Definer(const Module &M)
      : DL(M.getDataLayout()), B(M.getContext(), InstSimplifyFolder(DL)) {}

  void run(Function &F);

  void visitUDiv(BinaryOperator &I) { guardDivision(I, /*IsSigned=*/false); }
  void visitURem(BinaryOperator &I) { guardDivision(I, /*IsSigned=*/false); }
  void visitSDiv(BinaryOperator &I) { guardDivision(I, /*IsSigned=*/true); }
  void visitSRem(BinaryOperator &I) { guardDivision(I, /*IsSigned=*/true); }
  void visitShl(BinaryOperator &I) { guardShift(I); }
  void visitLShr(BinaryOperator &I) { guardShift(I); }
  void visitAShr(BinaryOperator &I) { guardShift(I); }
  void visitFPToUIInst(FPToUIInst &I) { freeze(I); }
  void visitFPToSIInst(FPToSIInst &I) { freeze(I); }
  void visitExtractElementInst(ExtractElementInst &I) { guardLane(I); }
  void visitInsertElementInst(InsertElementInst &I) { guardLane(I); }
  void visitShuffleVectorInst(ShuffleVectorInst &I);
  void visitCallInst(CallInst &Call);
  void visitUnreachableInst(UnreachableInst &I);

private:
  void guardDivision(BinaryOperator &I, bool IsSigned);
  void guardShift(BinaryOperator &I);
  void freeze(Instruction &I);
  void fixBooleanIndices(StructuredGEPInst &GEP);

  const DataLayout &DL;
  IRBuilder<InstSimplifyFolder> B;
};

} // namespace

/// Divides by 1 in place of 0, and INT_MIN + 1 in place of INT_MIN by -1.
void Definer::guardDivision(BinaryOperator &I, bool IsSigned) {
  Type *Ty = I.getType();
  unsigned Width = Ty->getScalarSizeInBits();
  if (Width == 1) {
    bool IsQuotient =
        is_contained({Instruction::UDiv, Instruction::SDiv}, I.getOpcode());
    return replaceAndErase(I, IsQuotient ? I.getOperand(0)
                                         : Constant::getNullValue(Ty));
  }
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  I.setOperand(
      1, B.CreateBinaryIntrinsic(Intrinsic::umax, Y, ConstantInt::get(Ty, 1)));
  APInt Min = APInt::getSignedMinValue(Width);
  if (!IsSigned || !computeKnownBits(X, DL).getSignedMinValue().eq(Min))
    return;
  Value *Lowest =
      B.CreateSelect(B.CreateICmpEQ(Y, Constant::getAllOnesValue(Ty)),
                     ConstantInt::get(Ty, Min + 1), ConstantInt::get(Ty, Min));
  I.setOperand(0, B.CreateBinaryIntrinsic(Intrinsic::smax, X, Lowest));
}

/// HLSL takes the count modulo the width.
void Definer::guardShift(BinaryOperator &I) {
  Value *Count = I.getOperand(1);
  unsigned Width = I.getType()->getScalarSizeInBits();
  if (isKnownBelow(Count, Width, DL))
    return;
  I.setOperand(1,
               isPowerOf2_32(Width)
                   ? B.CreateAnd(Count, Width - 1)
                   : B.CreateURem(Count, ConstantInt::get(I.getType(), Width)));
}

/// A freeze costs no instruction in SPIR-V.
void Definer::freeze(Instruction &I) {
  if (all_of(I.users(), IsaPred<FreezeInst>))
    return;
  replaceAndErase(I, B.Insert(new FreezeInst(B.Insert(I.clone()))));
}

void Definer::visitShuffleVectorInst(ShuffleVectorInst &I) {
  SmallVector<int> Mask(I.getShuffleMask());
  replace(Mask, PoisonMaskElem, 0);
  I.setShuffleMask(Mask);
}

/// Clang indexes a vector with a bare bool, which a GEP extends by its sign.
void Definer::fixBooleanIndices(StructuredGEPInst &GEP) {
  for (Use &Index : GEP.indices())
    if (auto *Cast = dyn_cast<SExtInst>(Index);
        Cast && Cast->getSrcTy()->isIntegerTy(1))
      Index.set(B.CreateZExt(Cast->getOperand(0), Cast->getType()));
}

void Definer::visitCallInst(CallInst &Call) {
  if (auto *GEP = dyn_cast<StructuredGEPInst>(&Call))
    return fixBooleanIndices(*GEP);
  switch (Call.getIntrinsicID()) {
  case Intrinsic::trap:
    Call.eraseFromParent();
    return;
  // The second operand asks for poison from the one awkward input.
  case Intrinsic::abs:
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
    Call.setArgOperand(1, B.getFalse());
    break;
  default:
    break;
  }
}

/// This is how Clang ends a function that lacks a `return`.
void Definer::visitUnreachableInst(UnreachableInst &I) {
  if (auto *Call = dyn_cast_or_null<CallInst>(I.getPrevNode());
      Call && Call->doesNotReturn())
    return;
  Type *Ty = I.getFunction()->getReturnType();
  if (Ty->isVoidTy())
    B.CreateRetVoid();
  else
    B.CreateRet(define(PoisonValue::get(Ty)));
  I.eraseFromParent();
}

void Definer::run(Function &F) {
  // In these an instruction may be its own operand.
  EliminateUnreachableBlocks(F);
  replaceUndefinedValues(F);
  for (Instruction *I : collect<Instruction>(F)) {
    B.SetInsertPoint(I);
    visit(*I);
  }
}

PreservedAnalyses LogicalDefineArithmeticPass::run(Module &M,
                                                   ModuleAnalysisManager &) {
  if (!isShader(M))
    return PreservedAnalyses::all();
  // A guard must not be left out on the strength of a promise.
  for (Function &F : M)
    dropPromises(F);
  for (Function &F : M)
    if (!F.isDeclaration())
      Definer(M).run(F);
  return PreservedAnalyses::none();
}

PreservedAnalyses LogicalGuardLaneStoresPass::run(Function &F,
                                                  FunctionAnalysisManager &) {
  if (!isShader(*F.getParent()))
    return PreservedAnalyses::all();
  bool Changed = false;
  // From the end, each split moves only a few instructions.
  SmallVector<StoreInst *> Stores = collect<StoreInst>(F);
  for (StoreInst *Store : reverse(Stores)) {
    unsigned Lanes;
    Use *Lane = findUnsafeLane(*Store, Lanes);
    if (!Lane)
      continue;
    IRBuilder<> B(Store);
    Value *InRange = B.CreateICmpULT(narrowIndex(B, *Lane), B.getInt32(Lanes));
    Store->moveBefore(SplitBlockAndInsertIfThen(InRange, Store->getIterator(),
                                                /*Unreachable=*/false)
                          ->getIterator());
    Changed = true;
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

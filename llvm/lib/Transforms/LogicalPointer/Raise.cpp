//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Raises the allocas and typed GEPs of unoptimised IR to structured ones, with
// one call for each subscript or member. What has no typed path stays as it is,
// with a remark.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::PatternMatch;

#define DEBUG_TYPE "logical-raise"

namespace {

class Raiser {
public:
  Raiser(Function &F, bool KeepLifetimeMarkers)
      : F(F), DL(F.getDataLayout()), B(F.getContext()), Remarks(&F),
        IsShader(isShader(*F.getParent())),
        KeepLifetimeMarkers(KeepLifetimeMarkers) {}

  void run();

private:
  void raise(AllocaInst &Alloca);
  void raise(GetElementPtrInst &GEP, bool WasConstant);
  void raiseConstant(Use &Operand);
  void raiseAccess(Instruction &Access, unsigned PointerIndex);
  void raiseCopy(MemIntrinsic &Copy, Use &Pointer);

  Value *raisePath(GetElementPtrInst &GEP, Value *Base);
  Value *raiseArithmetic(GetElementPtrInst &GEP, Value *Base);
  const char *findObstacle(const GetElementPtrInst &GEP) const;
  bool isDecay(const GetElementPtrInst &GEP) const;

  Value *step(Type *Ty, Value *Base, Value *Index);
  Value *descend(Value *Pointer, function_ref<bool(Type *)> Matches);
  void remark(const Instruction &I, StringRef Reason);

  Function &F;
  const DataLayout &DL;
  IRBuilder<> B;
  OptimizationRemarkEmitter Remarks;
  bool IsShader;
  bool KeepLifetimeMarkers;
};

} // namespace

/// Returns true if \p Pointer is only read or written through, so that it has
/// to address an element and cannot be one past the end.
static bool isOnlyDereferenced(const Value &Pointer) {
  return all_of(Pointer.uses(), [](const Use &U) {
    if (const auto *GEP = dyn_cast<GetElementPtrInst>(U.getUser()))
      return GEP->getNumIndices() > 1 && match(GEP->getOperand(1), m_Zero()) &&
             isOnlyDereferenced(*GEP);
    if (isa<StoreInst>(U.getUser()))
      return U.getOperandNo() == StoreInst::getPointerOperandIndex();
    if (const auto *Copy = dyn_cast<MemIntrinsic>(U.getUser()))
      return isa<ConstantInt>(Copy->getLength()) &&
             !match(Copy->getLength(), m_Zero());
    return isa<LoadInst>(U.getUser());
  });
}

/// Returns true for an element of an array in a constant buffer.
static bool isPaddedElement(Type *Ty) {
  return Ty->isStructTy() && cast<StructType>(Ty)->isLiteral() &&
         getNumParts(Ty) == 2 && isPadding(getPartType(Ty, 1));
}

/// Constant folding drops the zero indices of a path that starts at a global.
static bool startsAtGlobal(const Value *Pointer) {
  while (const auto *GEP = dyn_cast<StructuredGEPInst>(Pointer))
    Pointer = GEP->getPointerOperand();
  return isa<GlobalVariable>(Pointer);
}

void Raiser::remark(const Instruction &I, StringRef Reason) {
  Remarks.emit([&] {
    // An alloca has no location of its own.
    const Instruction *Located = &I;
    while (!Located->getDebugLoc() && Located->getNextNode())
      Located = Located->getNextNode();
    return OptimizationRemarkMissed(DEBUG_TYPE, "NoTypedPath", Located)
           << "access stays plain: " << Reason;
  });
}

Value *Raiser::step(Type *Ty, Value *Base, Value *Index) {
  if (Ty->isStructTy()) {
    bool InConstantBuffer = isConstantBufferSpace(
        *F.getParent(), Base->getType()->getPointerAddressSpace());
    unsigned Width =
        InConstantBuffer || DL.getPointerSizeInBits() < 64 ? 32 : 64;
    Index = B.getIntN(Width, cast<ConstantInt>(Index)->getZExtValue());
  } else if (!is_contained({32U, 64U},
                           Index->getType()->getIntegerBitWidth())) {
    Index = B.CreateSExtOrTrunc(Index, B.getInt64Ty());
  }
  return StructuredGEPInst::create(B, Ty, Base, Index);
}

/// Steps into first members until a type matches. Returns null if none does.
Value *Raiser::descend(Value *Pointer, function_ref<bool(Type *)> Matches) {
  Type *Ty = getPointeeType(Pointer);
  if (!Ty || !findFirstMember(Ty, Matches))
    return nullptr;
  Value *Zero = ConstantInt::get(DL.getIntPtrType(F.getContext()), 0);
  for (; !Matches(Ty); Ty = getPointeeType(Pointer)) {
    ArrayType *Padded = getPaddedArray(Ty);
    if (Padded && findFirstMember(getPartType(Ty, 1), Matches))
      Pointer =
          StructuredGEPInst::create(B, Padded, Pointer, {Zero, B.getInt32(0)});
    else
      Pointer = step(Ty, Pointer, Zero);
  }
  return Pointer;
}

void Raiser::raise(AllocaInst &Alloca) {
  if (Alloca.isArrayAllocation() || !Alloca.isStaticAlloca() ||
      Alloca.getAllocatedType()->isScalableTy())
    return remark(Alloca, "a variable-length array has no fixed type");
  if (Alloca.isSwiftError() ||
      Alloca.getAddressSpace() != DL.getAllocaAddrSpace() ||
      any_of(Alloca.users(), [](User *U) {
        return match(U, m_Intrinsic<Intrinsic::localescape>());
      }))
    return remark(Alloca, "the calling convention needs an ordinary alloca");
  raiseAlloca(Alloca);
}

/// The GEP of a decay is the same as that of `a[0]`. Its name tells them apart,
/// or else its uses do.
bool Raiser::isDecay(const GetElementPtrInst &GEP) const {
  if (!GEP.getSourceElementType()->isArrayTy() || GEP.getNumIndices() != 2 ||
      !GEP.hasAllZeroIndices())
    return false;
  if (GEP.hasName())
    return GEP.getName().starts_with("arraydecay") ||
           GEP.getName().starts_with("arrayinit.begin");
  if (!IsShader)
    return !isOnlyDereferenced(GEP);
  return any_of(GEP.users(), [](const User *U) {
    return isa<GetElementPtrInst>(U) && !match(U->getOperand(1), m_Zero());
  });
}

/// Returns why the indices of \p GEP, after the first, may leave their arrays,
/// which C allows and a structured GEP does not.
const char *Raiser::findObstacle(const GetElementPtrInst &GEP) const {
  if (!GEP.isInBounds())
    return "the address is allowed to wrap";
  Type *Ty = GEP.getSourceElementType();
  for (const Value *Index : drop_begin(GEP.indices())) {
    uint64_t Length = getNumParts(Ty);
    const auto *Known = dyn_cast<ConstantInt>(Index);
    if (Known && Known->isNegative())
      return "the index is negative";
    if (Known && Length != 0 && Known->getValue().uge(Length))
      return Known->getValue() == Length
                 ? "the address is one past the end of the array"
                 : "the index is out of bounds";
    if (!Known && Length == 1)
      return "an array of one element may stand for a longer one";
    if (!Known && !isOnlyDereferenced(GEP))
      return "the address may be one past the end of the array";
    Ty = StructuredGEPInst::getTypeAtIndex(Ty, Index);
  }
  return nullptr;
}

Value *Raiser::raisePath(GetElementPtrInst &GEP, Value *Base) {
  Type *Ty = GEP.getSourceElementType();
  for (Value *Index : drop_begin(GEP.indices())) {
    Base = step(Ty, Base, Index);
    Ty = StructuredGEPInst::getTypeAtIndex(Ty, Index);
  }
  return Base;
}

/// Raises a GEP whose first index steps over whole objects, as initialiser
/// lists and constant buffers' arrays have. Returns null if there may be no
/// array.
Value *Raiser::raiseArithmetic(GetElementPtrInst &GEP, Value *Base) {
  Type *Element = GEP.getSourceElementType();
  Value *Index = GEP.getOperand(1);
  auto IsArray = [&](Type *Ty) {
    ArrayType *Array =
        Ty->isArrayTy() ? cast<ArrayType>(Ty) : getPaddedArray(Ty);
    // A constant outside any cbuffer is declared without its padding.
    return Array && (Array->getElementType() == Element ||
                     (isPaddedElement(Element) &&
                      Array->getElementType() == getPartType(Element, 0)));
  };
  auto InBounds = [&](Type *Ty) {
    return IsArray(Ty) &&
           match(Index, m_SpecificInt_ICMP(
                            ICmpInst::ICMP_ULT,
                            APInt(Index->getType()->getIntegerBitWidth(),
                                  getNumParts(Ty), false, true)));
  };

  if (!IsShader) {
    Value *Array = GEP.isInBounds() && GEP.getNumIndices() == 1
                       ? descend(Base, InBounds)
                       : nullptr;
    return Array ? step(getPointeeType(Array), Array, Index) : nullptr;
  }
  if (Element->isIntegerTy(8))
    return nullptr;

  // The end of a loop over an array is one past it, so that has no bound.
  Type *ArrayTy = ArrayType::get(Element, 0);
  if (none_of(GEP.users(), IsaPred<ICmpInst>))
    if (Value *Array = descend(Base, IsArray)) {
      Base = Array;
      ArrayType *Padded = getPaddedArray(getPointeeType(Array));
      ArrayTy = ArrayType::get(
          Element, getNumParts(Padded ? Padded : getPointeeType(Array)));
    }
  return StructuredGEPInst::create(B, ArrayTy, Base,
                                   SmallVector<Value *>(GEP.indices()));
}

void Raiser::raise(GetElementPtrInst &GEP, bool WasConstant) {
  Type *Ty = GEP.getSourceElementType();
  if (!GEP.getType()->isPointerTy() || Ty->isScalableTy() || !GEP.hasIndices())
    return;
  B.SetInsertPoint(&GEP);
  Value *Base = GEP.getPointerOperand();
  Value *Raised;
  if (isPaddedElement(Ty) || !match(GEP.getOperand(1), m_Zero())) {
    Raised = raiseArithmetic(GEP, Base);
    if (!Raised)
      return remark(GEP, "pointer arithmetic has no typed path");
  } else if (isDecay(GEP)) {
    Raised = StructuredGEPInst::create(B, Ty, Base, {});
  } else {
    if (const char *Obstacle = IsShader ? nullptr : findObstacle(GEP))
      return remark(GEP, Obstacle);
    if (WasConstant || startsAtGlobal(Base))
      if (Value *Member = descend(Base, [&](Type *Part) { return Part == Ty; }))
        Base = Member;
    Raised = raisePath(GEP, Base);
  }
  GEP.replaceAllUsesWith(Raised);
  GEP.eraseFromParent();
}

void Raiser::raiseConstant(Use &Operand) {
  auto *Expr = dyn_cast<ConstantExpr>(Operand.get());
  auto *User = cast<Instruction>(Operand.getUser());
  if (!Expr || !(isa<GEPOperator>(Expr) ||
                 (IsShader && isa<AddrSpaceCastOperator>(Expr))))
    return;
  if (!isa<LoadInst, StoreInst, GetElementPtrInst, CallInst, AddrSpaceCastInst>(
          User) ||
      (isa<IntrinsicInst>(User) && !isa<MemIntrinsic>(User)) ||
      !canReplaceOperandWithVariable(User, Operand.getOperandNo()) ||
      (isa<GEPOperator>(Expr) && cast<GEPOperator>(Expr)->getInRange()))
    return;

  Instruction *Expanded = Expr->getAsInstruction();
  Expanded->insertBefore(User->getIterator());
  Expanded->setDebugLoc(User->getDebugLoc());
  Operand.set(Expanded);
  raiseConstant(Expanded->getOperandUse(0));
  if (auto *GEP = dyn_cast<GetElementPtrInst>(Expanded))
    raise(*GEP, /*WasConstant=*/true);
}

void Raiser::raiseAccess(Instruction &Access, unsigned PointerIndex) {
  Value *Pointer = Access.getOperand(PointerIndex);
  Type *Accessed = getLoadStoreType(&Access);
  // A matrix is stored as an array, and accessed as one vector.
  auto Matches = [&](Type *Ty) {
    return Ty == Accessed ||
           (Accessed->isVectorTy() && Ty->isArrayTy() &&
            getNumParts(Ty) == getNumParts(Accessed) &&
            Ty->getArrayElementType() == Accessed->getScalarType());
  };
  B.SetInsertPoint(&Access);
  if (Value *Member = descend(Pointer, Matches))
    Access.setOperand(PointerIndex, Member);
  else if (!IsShader && getPointeeType(Pointer))
    remark(Access, "type punning: the object is accessed as another type, or "
                   "through a union");
}

void Raiser::raiseCopy(MemIntrinsic &Copy, Use &Pointer) {
  auto *Length = dyn_cast<ConstantInt>(Copy.getLength());
  if (!Length || !startsAtGlobal(Pointer))
    return;
  B.SetInsertPoint(&Copy);
  if (Value *Member = descend(Pointer, [&](Type *Ty) {
        return Ty->isSized() &&
               DL.getTypeAllocSize(Ty) == Length->getZExtValue();
      }))
    Pointer.set(Member);
}

void Raiser::run() {
  // Definitions come before their uses, whose types depend on them.
  ReversePostOrderTraversal<Function *> Reachable(&F);
  for (BasicBlock *Block : Reachable) {
    for (Instruction &I : make_early_inc_range(*Block)) {
      for (Use &Operand : I.operands())
        raiseConstant(Operand);
      if (auto *Alloca = dyn_cast<AllocaInst>(&I)) {
        raise(*Alloca);
      } else if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
        raise(*GEP, /*WasConstant=*/false);
      } else if (isa<LoadInst>(I)) {
        raiseAccess(I, LoadInst::getPointerOperandIndex());
      } else if (isa<StoreInst>(I)) {
        raiseAccess(I, StoreInst::getPointerOperandIndex());
      } else if (auto *Copy = dyn_cast<MemIntrinsic>(&I)) {
        raiseCopy(*Copy, Copy->getRawDestUse());
        if (auto *Transfer = dyn_cast<MemTransferInst>(Copy))
          raiseCopy(*Copy, Transfer->getRawSourceUse());
      }
    }
  }
  if (!KeepLifetimeMarkers)
    for (LifetimeIntrinsic *Marker : collect<LifetimeIntrinsic>(F))
      if (isa<StructuredAllocaInst>(Marker->getArgOperand(0)))
        Marker->eraseFromParent();
}

PreservedAnalyses LogicalRaisePass::run(Function &F,
                                        FunctionAnalysisManager &) {
  Raiser(F, KeepLifetimeMarkers).run();
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

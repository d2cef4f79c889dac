//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// mem2reg and reg2mem for structured allocas. A variable that is only loaded
// and stored whole has no layout to hide, so LLVM's own utilities do the work.
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Transforms/Scalar/Reg2Mem.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace llvm::logical;

/// Returns true if \p U is the address of a plain load or store of a \p Ty.
static bool accesses(const Use &U, Type *Ty) {
  if (const auto *Load = dyn_cast<LoadInst>(U.getUser()))
    return Load->isSimple() && Load->getType() == Ty;
  const auto *Store = dyn_cast<StoreInst>(U.getUser());
  return Store && Store->isSimple() &&
         Store->getValueOperand()->getType() == Ty &&
         U.getOperandNo() == StoreInst::getPointerOperandIndex();
}

/// Returns \p V if it is only used to load or store one lane of a \p Vector.
static StructuredGEPInst *asLaneAddress(Value *V, Type *Vector) {
  auto *GEP = dyn_cast<StructuredGEPInst>(V);
  if (!GEP || !Vector->isVectorTy() || GEP->getBaseType() != Vector ||
      GEP->getNumIndices() != 1)
    return nullptr;
  auto AccessesLane = [&](const Use &U) {
    return accesses(U, Vector->getScalarType());
  };
  return all_of(GEP->uses(), AccessesLane) ? GEP : nullptr;
}

static void accessWholeVector(StructuredGEPInst &Lane) {
  Value *Variable = Lane.getPointerOperand();
  for (User *U : make_early_inc_range(Lane.users())) {
    auto &Access = *cast<Instruction>(U);
    IRBuilder<> B(&Access);
    Value *Vector = B.CreateLoad(Lane.getBaseType(), Variable);
    Value *Picked;
    if (isa<LoadInst>(Access)) {
      Picked = B.CreateExtractElement(Vector, Lane.getIndex(0));
      replaceAndErase(Access, Picked);
    } else {
      Picked =
          B.CreateInsertElement(Vector, Access.getOperand(0), Lane.getIndex(0));
      B.CreateStore(Picked, Variable);
      Access.eraseFromParent();
    }
    if (isShader(*Lane.getModule()))
      guardLane(*cast<Instruction>(Picked));
  }
  Lane.eraseFromParent();
}

/// Clang keeps a matrix in an array, and accesses it as a vector. Returns that
/// type if one block has all the accesses. In any other case, splitting the
/// array gives phis only to the elements that need them.
static Type *getMatrixView(StructuredAllocaInst &Alloca) {
  auto *Array = dyn_cast<ArrayType>(Alloca.getAllocatedType());
  if (!Array || !isShader(*Alloca.getModule()) || Alloca.use_empty() ||
      getNumParts(Array) == 0 || !isUInt<32>(getNumParts(Array)) ||
      !VectorType::isValidElementType(Array->getElementType()))
    return nullptr;
  Type *View =
      FixedVectorType::get(Array->getElementType(), getNumParts(Array));
  const BasicBlock *Block = Alloca.user_back()->getParent();
  auto IsWhole = [&](const Use &U) {
    return accesses(U, View) &&
           cast<Instruction>(U.getUser())->getParent() == Block;
  };
  return all_of(Alloca.uses(), IsWhole) ? View : nullptr;
}

/// Makes an ordinary, promotable alloca of \p Alloca if its uses allow it.
static AllocaInst *prepare(StructuredAllocaInst &Alloca) {
  if (Type *View = getMatrixView(Alloca)) {
    AllocaInst *Lowered = lowerAlloca(Alloca);
    Lowered->setAllocatedType(View);
    return Lowered;
  }
  Type *Ty = Alloca.getAllocatedType();
  if (!all_of(Alloca.uses(), [&](const Use &U) {
        return accesses(U, Ty) || asLaneAddress(U.getUser(), Ty) ||
               isa<LifetimeIntrinsic>(U.getUser());
      }))
    return nullptr;
  for (User *U : SmallVector<User *>(Alloca.users()))
    if (StructuredGEPInst *Lane = asLaneAddress(U, Ty))
      accessWholeVector(*Lane);
  return lowerAlloca(Alloca);
}

/// Returns true if \p Alloca has stores in several blocks, and every load is at
/// most a few blocks after one.
static bool isShortLived(AllocaInst &Alloca) {
  constexpr size_t MaxBlocks = 64;
  SmallDenseMap<BasicBlock *, Instruction *> FirstStores;
  for (User *U : Alloca.users()) {
    if (!isa<LoadInst, StoreInst>(U))
      return false;
    if (auto *Store = dyn_cast<StoreInst>(U)) {
      Instruction *&First = FirstStores[Store->getParent()];
      if (!First || Store->comesBefore(First))
        First = Store;
    }
  }
  SmallSetVector<BasicBlock *, 16> Live;
  for (User *U : Alloca.users())
    if (auto *Load = dyn_cast<LoadInst>(U)) {
      Instruction *First = FirstStores.lookup(Load->getParent());
      if (!First || Load->comesBefore(First))
        Live.insert(Load->getParent());
    }
  for (size_t I = 0; I != Live.size() && Live.size() <= MaxBlocks; ++I)
    for (BasicBlock *Before : predecessors(Live[I]))
      if (!FirstStores.contains(Before))
        Live.insert(Before);
  return FirstStores.size() > 1 && Live.size() <= MaxBlocks;
}

void llvm::promoteShaderAllocas(ArrayRef<AllocaInst *> Allocas,
                                DominatorTree &Dominators) {
  constexpr size_t ManyBlocks = 256;
  bool IsLong = Dominators.getRoot()->getParent()->size() > ManyBlocks;
  SmallVector<AllocaInst *> Others;
  for (AllocaInst *Alloca : Allocas) {
    if (!IsLong || !isShortLived(*Alloca)) {
      Others.push_back(Alloca);
      continue;
    }
    SmallVector<Instruction *> Accesses(
        map_range(Alloca->users(), CastTo<Instruction>));
    SSAUpdater Updater;
    LoadAndStorePromoter(Accesses, Updater).run(Accesses);
    Alloca->eraseFromParent();
  }
  PromoteMemToReg(Others, Dominators);
}

PreservedAnalyses LogicalMem2RegPass::run(Function &F,
                                          FunctionAnalysisManager &AM) {
  // Promoting a variable that holds the address of another may free that one.
  for (bool Changed = false;; Changed = true) {
    SmallVector<AllocaInst *> Promotable;
    for (StructuredAllocaInst *Alloca : collect<StructuredAllocaInst>(F))
      if (AllocaInst *Prepared = prepare(*Alloca))
        Promotable.push_back(Prepared);
    if (Promotable.empty())
      return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>()
                     : PreservedAnalyses::all();
    DominatorTree &Dominators = AM.getResult<DominatorTreeAnalysis>(F);
    if (!isShader(*F.getParent())) {
      PromoteMemToReg(Promotable, Dominators);
      continue;
    }
    promoteShaderAllocas(Promotable, Dominators);
    // A variable that is read before it is written has given undef.
    replaceUndefinedValues(F);
  }
}

PreservedAnalyses LogicalReg2MemPass::run(Function &F,
                                          FunctionAnalysisManager &AM) {
  // RegToMemPass leaves the entry block's ordinary allocas alone, and would
  // demote the addresses of structured ones.
  SmallPtrSet<AllocaInst *, 8> Ordinary(from_range, collect<AllocaInst>(F));
  for (StructuredAllocaInst *Alloca : collect<StructuredAllocaInst>(F))
    lowerAlloca(*Alloca);
  RegToMemPass().run(F, AM);
  for (AllocaInst *Alloca : collect<AllocaInst>(F))
    if (!Ordinary.contains(Alloca))
      raiseAlloca(*Alloca);
  return PreservedAnalyses::none();
}

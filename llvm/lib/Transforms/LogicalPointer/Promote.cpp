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

#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Transforms/Scalar/Reg2Mem.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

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
    if (isa<LoadInst>(Access)) {
      replaceAndErase(Access, B.CreateExtractElement(Vector, Lane.getIndex(0)));
      continue;
    }
    B.CreateStore(
        B.CreateInsertElement(Vector, Access.getOperand(0), Lane.getIndex(0)),
        Variable);
    Access.eraseFromParent();
  }
  Lane.eraseFromParent();
}

/// Makes an ordinary, promotable alloca of \p Alloca if its uses allow it.
static AllocaInst *prepare(StructuredAllocaInst &Alloca) {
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
    PromoteMemToReg(Promotable, AM.getResult<DominatorTreeAnalysis>(F));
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

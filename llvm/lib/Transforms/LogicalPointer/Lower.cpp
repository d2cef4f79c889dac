//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lowers structured allocas and GEPs to ordinary ones, which gives them the
// module's data layout.
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;

static void lower(StructuredGEPInst &GEP) {
  if (GEP.getNumIndices() == 0) {
    GEP.replaceAllUsesWith(GEP.getPointerOperand());
    GEP.eraseFromParent();
    return;
  }

  IRBuilder<> B(&GEP);
  Type *IndexTy = GEP.getDataLayout().getIndexType(GEP.getType());
  SmallVector<Value *> Indices = {ConstantInt::get(IndexTy, 0)};
  Type *Ty = GEP.getBaseType();
  for (Value *Index : GEP.indices()) {
    // An ordinary GEP would take a narrow index to be signed.
    Indices.push_back(B.CreateZExtOrTrunc(
        Index, Ty->isStructTy() ? B.getInt32Ty() : IndexTy));
    Ty = StructuredGEPInst::getTypeAtIndex(Ty, Index);
  }
  GEPNoWrapFlags Flags = GEPNoWrapFlags::inBounds();
  if (all_of(Indices, IsaPred<ConstantInt>))
    Flags |= GEPNoWrapFlags::noUnsignedWrap();
  replaceAndErase(GEP, B.CreateGEP(GEP.getBaseType(), GEP.getPointerOperand(),
                                   Indices, "", Flags));
}

PreservedAnalyses LogicalLowerPass::run(Module &M, ModuleAnalysisManager &) {
  if (!hasStructuredIntrinsics(M))
    return PreservedAnalyses::all();
  for (Function &F : M) {
    // A stock pass sees no local in a structured alloca, and so may have marked
    // a call as needing nothing of this frame.
    bool HasLocals = !collect<StructuredAllocaInst>(F).empty();
    for (CallInst *Call : collect<CallInst>(F)) {
      if (HasLocals && Call->getTailCallKind() == CallInst::TCK_Tail)
        Call->setTailCall(false);
      if (auto *GEP = dyn_cast<StructuredGEPInst>(Call))
        lower(*GEP);
      else if (auto *Alloca = dyn_cast<StructuredAllocaInst>(Call))
        lowerAlloca(*Alloca);
    }
  }
  for (Function &F : make_early_inc_range(M))
    if (F.getName().starts_with(StructuredPrefix) && F.use_empty())
      F.eraseFromParent();
  return PreservedAnalyses::none();
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Checks calls of the structured intrinsics against their element types.
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/Module.h"
#include "llvm/IR/StructuredIntrinsics.h"

using namespace llvm;

/// Each check returns the rule that the call breaks, or null.
static const char *check(const StructuredGEPInst &GEP) {
  if (GEP.arg_empty() || !GEP.getPointerOperand()->getType()->isPointerTy())
    return "the first operand of a structured GEP must be a pointer";
  if (GEP.getType() != GEP.getPointerOperand()->getType())
    return "a structured GEP must keep the address space of its base";
  Type *Ty = GEP.getBaseType();
  if (!Ty)
    return "the base of a structured GEP needs an elementtype attribute";
  for (const Value *Index : GEP.indices()) {
    if (!Index->getType()->isIntegerTy(32) &&
        !Index->getType()->isIntegerTy(64))
      return "the indices of a structured GEP must be i32 or i64";
    if (!isa<StructType, ArrayType, VectorType>(Ty))
      return "a structured GEP has more indices than its type has levels";
    if (Ty->isStructTy() && !isa<ConstantInt>(Index))
      return "an index into a struct must be a constant";
    Ty = StructuredGEPInst::getTypeAtIndex(Ty, Index);
    if (!Ty)
      return "an index into a struct is out of bounds";
  }
  return nullptr;
}

static const char *check(const StructuredAllocaInst &Alloca) {
  if (Alloca.arg_size() != 1 || !Alloca.getAllocatedType())
    return "a structured alloca needs an elementtype attribute on its result, "
           "and has no operands";
  if (!Alloca.getAllocatedType()->isSized())
    return "the type of a structured alloca must be sized";
  if (Alloca.getType() !=
      Alloca.getDataLayout().getAllocaPtrType(Alloca.getContext()))
    return "a structured alloca must be in the alloca address space";
  return nullptr;
}

static const char *check(const Use &Callee) {
  const auto *Call = dyn_cast<CallInst>(Callee.getUser());
  if (!Call || !Call->isCallee(&Callee))
    return "a structured intrinsic can only be called";
  if (const auto *GEP = dyn_cast<StructuredGEPInst>(Call))
    return check(*GEP);
  if (const auto *Alloca = dyn_cast<StructuredAllocaInst>(Call))
    return check(*Alloca);
  return "unknown structured intrinsic";
}

bool llvm::verifyStructuredIntrinsics(const Module &M, raw_ostream &OS) {
  bool Broken = false;
  for (const Function &F : M) {
    if (!F.getName().starts_with(StructuredPrefix))
      continue;
    for (const Use &Callee : F.uses()) {
      const char *Rule = check(Callee);
      if (!Rule)
        continue;
      Broken = true;
      OS << Rule;
      if (const auto *I = dyn_cast<Instruction>(Callee.getUser()))
        OS << " (in function '" << I->getFunction()->getName() << "')";
      OS << '\n' << *Callee.getUser() << '\n';
    }
  }
  return Broken;
}

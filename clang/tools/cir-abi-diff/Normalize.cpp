//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Evens out what each side copies, folds, infers and numbers in its own way.
//
//===----------------------------------------------------------------------===//

#include "Normalize.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace strut;

/// For the optimiser's sake, each side copies some virtual tables or
/// thunks that another file defines. Drops those of \p Own that \p Other lacks.
static void dropCopies(Module &Own, const Module &Other) {
  for (GlobalObject &Symbol : Own.global_objects()) {
    const GlobalValue *Peer = Other.getNamedValue(Symbol.getName());
    if (!Symbol.hasAvailableExternallyLinkage() ||
        !Symbol.getName().starts_with("_ZT") ||
        (Peer && !Peer->isDeclaration()))
      continue;
    if (auto *F = dyn_cast<Function>(&Symbol)) {
      F->deleteBody();
      F->removeFnAttr("min-legal-vector-width");
      F->setAlignment(Peer ? cast<Function>(Peer)->getAlign() : MaybeAlign());
    } else {
      cast<GlobalVariable>(Symbol).setInitializer(nullptr);
      Symbol.setLinkage(GlobalValue::ExternalLinkage);
    }
  }
}

/// Marks each function and call that plainly cannot unwind. In C++ both
/// compilers mark some, and which ones depends on the order in which they emit
/// functions.
static void inferNoUnwind(Module &M) {
  auto MayThrow = [](const Instruction &I) { return I.mayThrow(); };
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (Function &F : M) {
      if (F.isDeclaration())
        continue;
      for (Instruction &I : instructions(F))
        if (auto *Call = dyn_cast<CallBase>(&I);
            Call && !Call->getIntrinsicID()) {
          const auto *Callee = dyn_cast<Function>(
              Call->getCalledOperand()->stripPointerCastsAndAliases());
          if (Callee && Callee->doesNotThrow())
            Call->setDoesNotThrow();
        }
      if (F.doesNotThrow() || F.isInterposable())
        continue;
      // This drops the pads that only such calls led to.
      removeUnreachableBlocks(F);
      if (none_of(instructions(F), MayThrow)) {
        F.setDoesNotThrow();
        Changed = true;
      }
    }
  }
}

static Constant *foldCasts(Value *V) {
  auto *Cast = dyn_cast_or_null<CastInst>(V);
  if (!Cast)
    return dyn_cast_or_null<Constant>(V);
  Constant *Operand = foldCasts(Cast->getOperand(0));
  return Operand
             ? ConstantFoldCastOperand(Cast->getOpcode(), Operand,
                                       Cast->getType(), Cast->getDataLayout())
             : nullptr;
}

/// Returns what \p F returns, if that is a constant and it does nothing else.
static ConstantInt *getConstantResult(const Function &F) {
  if (F.size() != 1 || F.isInterposable())
    return nullptr;
  for (const Instruction &I : F.front()) {
    const Value *Written =
        isa<MemIntrinsic>(I) ? I.getOperand(0) : getLoadStorePointerOperand(&I);
    if (I.mayHaveSideEffects() && !I.isLifetimeStartOrEnd() &&
        (I.isVolatile() || !Written ||
         !isa<AllocaInst>(getUnderlyingObject(Written))))
      return nullptr;
  }
  const auto *Return = dyn_cast<ReturnInst>(F.front().getTerminator());
  return Return ? dyn_cast_or_null<ConstantInt>(
                      foldCasts(Return->getReturnValue()))
                : nullptr;
}

/// Either side may have evaluated a call of such a function.
static void foldConstantCalls(Module &M) {
  for (bool Changed = true; std::exchange(Changed, false);)
    for (Function &F : M)
      if (ConstantInt *Result = getConstantResult(F))
        for (User *U : make_early_inc_range(F.users())) {
          auto *Call = dyn_cast<CallBase>(U);
          if (!Call || Call->getCalledFunction() != &F)
            continue;
          if (auto *Invoke = dyn_cast<InvokeInst>(Call))
            Call = changeToCall(Invoke);
          Call->replaceAllUsesWith(Result);
          Call->eraseFromParent();
          Changed = true;
        }
}

/// Names the initialiser of a variable by its group, or else by its turn among
/// the calls of its caller.
static void nameInitializers(Module &M) {
  constexpr StringLiteral Stem = "__cxx_global_var_init";
  std::vector<std::pair<Function *, std::string>> Names;
  for (Function &F : M) {
    if (F.getName().starts_with(Stem) && F.hasComdat())
      Names.emplace_back(&F, F.getComdat()->getName());
    unsigned Turn = 0;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->getCalledOperand()->getName().starts_with(Stem))
        Names.emplace_back(cast<Function>(Call->getCalledOperand()),
                           (F.getName() + "_" + Twine(Turn++)).str());
  }
  for (auto &[F, Name] : Names)
    F->setName(Stem + "_" + Name);
}

static const GlobalVariable *findFirstVariable(const Function &F) {
  for (const Instruction &I : instructions(F))
    for (const Value *Operand : I.operands())
      if (Operand->getType()->isPointerTy())
        if (auto *Found =
                dyn_cast<GlobalVariable>(getUnderlyingObject(Operand)))
          return Found;
  return nullptr;
}

/// Names a function that destroys a variable at exit by that variable.
static void nameDestroyers(Module &M) {
  constexpr StringLiteral Stem = "__cxx_global_array_dtor";
  for (Function &F : M)
    if (F.getName().starts_with(Stem))
      if (const GlobalVariable *Object = findFirstVariable(F))
        F.setName(Stem + "_" + Object->getName());
}

void abidiff::makeComparable(Module &Classic, Module &CIR, bool WithBodies) {
  dropCopies(Classic, CIR);
  dropCopies(CIR, Classic);
  for (Module *M : {&Classic, &CIR}) {
    nameInitializers(*M);
    nameDestroyers(*M);
    if (WithBodies) {
      foldConstantCalls(*M);
      inferNoUnwind(*M);
    }
  }
}

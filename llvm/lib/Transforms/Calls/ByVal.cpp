//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// x86-64 passes a large struct as a copy on the stack. The copy costs its own
// moves, and a load that does not match them waits until they reach the cache.
//
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Calls/Passes.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

static bool isCandidate(const Function &F) {
  return F.getParent()->getTargetTriple().isX86_64() && !F.isDeclaration() &&
         !F.hasOptNone() && !F.hasOptSize() &&
         F.getAttributes().hasAttrSomewhere(Attribute::ByVal);
}

//===----------------------------------------------------------------------===//
// No copy
//===----------------------------------------------------------------------===//

/// In instructions. A function that others may call gets a second body.
static constexpr unsigned MaxCloneSize = 500;

/// Returns whether \p Call may become a jump that hands on its caller's own
/// arguments. A program may count on it to take no stack.
static bool mayJump(const CallBase &Call) {
  return Call.isMustTailCall() ||
         (Call.isTailCall() && Call.getNextNode()->isTerminator() &&
          any_of(Call.args(), [&](const Use &Arg) {
            return isa<Argument>(Arg) &&
                   Call.isByValArgument(Call.getArgOperandNo(&Arg));
          }));
}

/// Returns whether something may depend on how \p F is entered, or on there
/// being one of it.
static bool isFixed(const Function &F) {
  if (!F.hasExactDefinition() || !F.isDSOLocal() || F.isVarArg() ||
      F.hasFnAttribute(Attribute::Naked) ||
      F.hasFnAttribute("patchable-function-entry") ||
      F.hasFnAttribute("patchable-function"))
    return true;
  return any_of(instructions(F), [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return I.getParent()->hasAddressTaken() ||
           (Call &&
            (mayJump(*Call) || Call->isInlineAsm() || Call->cannotDuplicate()));
  });
}

static uint64_t getSize(const Argument &A) {
  return A.getPassPointeeByValueCopySize(A.getParent()->getDataLayout());
}

/// Alias analysis says what \p Call itself writes. If it synchronises, it may
/// also let another thread write to whatever that thread can reach.
static bool mayHandOver(const CallBase &Call, const Value *Source) {
  const Value *Object = getUnderlyingObject(Source);
  return !Call.hasFnAttr(Attribute::NoSync) &&
         (!isIdentifiedFunctionLocal(Object) ||
          PointerMayBeCaptured(Object, /*ReturnCaptures=*/false));
}

/// Returns whether \p U calls its function with sources for \p Params that stay
/// as they are until it returns.
static bool leavesSourcesAlone(Use &U, ArrayRef<unsigned> Params,
                               FunctionAnalysisManager &FAM) {
  auto *Call = dyn_cast<CallBase>(U.getUser());
  if (!Call || !Call->isCallee(&U) || !Call->getCalledFunction() ||
      mayJump(*Call) || Call->getCaller()->hasOptNone())
    return false;
  AAResults &AA = FAM.getResult<AAManager>(*Call->getCaller());
  return all_of(Params, [&](unsigned Index) {
    const Argument &Param = *Call->getCalledFunction()->getArg(Index);
    MemoryLocation Source(Call->getArgOperand(Index),
                          LocationSize::precise(getSize(Param)));
    return Call->getAttributes().getParamByValType(Index) ==
               Param.getParamByValType() &&
           Call->getParamAlign(Index) == Param.getParamAlign() &&
           (!isModSet(AA.getModRefInfoMask(Source)) ||
            (!isModSet(AA.getModRefInfo(Call, Source)) &&
             !mayHandOver(*Call, Source.Ptr)));
  });
}

static void redirect(CallBase &Call, ArrayRef<unsigned> Params,
                     Function &Callee) {
  Call.setCalledFunction(&Callee);
  for (unsigned Index : Params)
    Call.removeParamAttr(Index, Attribute::ByVal);
  Call.removeFnAttr(Attribute::Memory);
  // The callee may now read the caller's frame.
  if (auto *Plain = dyn_cast<CallInst>(&Call); Plain && Plain->isTailCall())
    Plain->setTailCall(false);
}

static bool passInPlace(Function &F, FunctionAnalysisManager &FAM) {
  SmallVector<unsigned> Params;
  for (const Argument &A : F.args())
    if (A.hasByValAttr() && A.hasNoCaptureAttr() && A.onlyReadsMemory())
      Params.push_back(A.getArgNo());
  if (Params.empty() || isFixed(F))
    return false;
  auto FindCalls = [&] {
    SmallVector<CallBase *> Calls;
    for (Use &U : F.uses())
      if (leavesSourcesAlone(U, Params, FAM))
        Calls.push_back(cast<CallBase>(U.getUser()));
    return Calls;
  };
  SmallVector<CallBase *> Calls = FindCalls();
  bool NeedsClone = !F.hasLocalLinkage() || !F.hasNUses(Calls.size());
  if (Calls.empty() || (NeedsClone && F.getInstructionCount() > MaxCloneSize))
    return false;

  Function *Callee = &F;
  if (NeedsClone) {
    ValueToValueMapTy Values;
    Callee = CloneFunction(&F, Values);
    Callee->setName(F.getName() + ".inplace");
    Callee->setLinkage(GlobalValue::InternalLinkage);
    Callee->setDLLStorageClass(GlobalValue::DefaultStorageClass);
    // The clone has those of the function's own calls too.
    Calls = FindCalls();
  }
  for (unsigned Index : Params) {
    Callee->addDereferenceableParamAttr(Index, getSize(*F.getArg(Index)));
    Callee->removeParamAttr(Index, Attribute::ByVal);
    Callee->addParamAttr(Index, Attribute::NoAlias);
  }
  Callee->setMemoryEffects(F.getMemoryEffects() |
                           MemoryEffects::argMemOnly(ModRefInfo::Ref));
  for (CallBase *Call : Calls)
    redirect(*Call, Params, *Callee);
  return true;
}

PreservedAnalyses ByValInPlacePass::run(Module &M, ModuleAnalysisManager &AM) {
  FunctionAnalysisManager &FAM =
      AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  bool Changed = false;
  for (Function *F : to_vector(make_pointer_range(M)))
    if (isCandidate(*F))
      Changed |= passInPlace(*F, FAM);
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

//===----------------------------------------------------------------------===//
// Loads that match the copy
//===----------------------------------------------------------------------===//

/// The back end copies an argument in moves of this many bytes, or of twice it.
static constexpr uint64_t MoveSize = 16;

/// Returns whether the middle of \p Load is where two moves of a copy meet.
static bool straddles(const LoadInst &Load) {
  const DataLayout &Layout = Load.getDataLayout();
  Type *Ty = Load.getType();
  TypeSize Bits = Ty->getPrimitiveSizeInBits();
  if (!Load.isSimple() || !Ty->isVectorTy() ||
      Ty->getScalarSizeInBits() == Bits.getKnownMinValue() ||
      (Bits != TypeSize::getFixed(64) && Bits != TypeSize::getFixed(128)))
    return false;
  APInt Offset(Layout.getIndexTypeSizeInBits(Load.getPointerOperandType()), 0);
  const auto *Base = dyn_cast<Argument>(
      Load.getPointerOperand()->stripAndAccumulateConstantOffsets(
          Layout, Offset, /*AllowNonInbounds=*/false));
  return Base && Base->hasByValAttr() && Base->onlyReadsMemory() &&
         (Offset + Bits / 16).urem(MoveSize) == 0;
}

static void splitInHalves(LoadInst &Load) {
  IRBuilder<> Builder(&Load);
  unsigned Bytes = Load.getType()->getPrimitiveSizeInBits() / 16;
  Type *Half =
      VectorType::getHalfElementsVectorType(cast<VectorType>(Load.getType()));
  // The back end would join two plain loads again.
  auto LoadHalf = [&](unsigned Index) -> Value * {
    return Builder.CreateAlignedLoad(Half,
                                     Builder.CreateConstInBoundsGEP1_32(
                                         Half, Load.getPointerOperand(), Index),
                                     commonAlignment(Load.getAlign(), Bytes),
                                     /*isVolatile=*/Index == 1);
  };
  Load.replaceAllUsesWith(
      concatenateVectors(Builder, {LoadHalf(0), LoadHalf(1)}));
  Load.eraseFromParent();
}

PreservedAnalyses SplitByValLoadsPass::run(Function &F,
                                           FunctionAnalysisManager &) {
  if (!isCandidate(F))
    return PreservedAnalyses::all();
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Load = dyn_cast<LoadInst>(&I); Load && straddles(*Load))
      splitInHalves(*Load);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

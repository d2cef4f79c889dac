//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes each entry point and export of a shader one function that holds all of
// its resource handles, so that every access can be traced to its variable.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/SetVector.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/LogicalPointer/AccessPath.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace llvm::logical;

/// Calls that fan out at every level can make a short source too large to hold.
static constexpr unsigned MaxInstructions = 2'000'000;

static bool isEntryPoint(const Function &F) {
  return F.hasFnAttribute("hlsl.shader");
}

/// Vulkan cannot link, so only a library keeps its exports there.
static bool isRoot(const Function &F) {
  const Triple &Target = F.getParent()->getTargetTriple();
  bool IsExport =
      F.hasExternalLinkage() && !F.hasHiddenVisibility() &&
      (Target.isDXIL() || Target.getEnvironment() == Triple::Library);
  return !F.isDeclaration() && (isEntryPoint(F) || IsExport);
}

namespace {

/// Inlines from the leaves of the call graph upwards.
class Inliner {
public:
  explicit Inliner(function_ref<void(Function &)> Simplify)
      : Simplify(Simplify) {}

  /// Returns false after reporting an error.
  bool inlineCallsIn(Function &F);

private:
  void reportRecursion(CallInst &Call);

  function_ref<void(Function &)> Simplify;
  SmallSetVector<Function *, 8> Callers;
  SmallPtrSet<Function *, 32> Done;
};

} // namespace

void Inliner::reportRecursion(CallInst &Call) {
  Function *Callee = Call.getCalledFunction();
  std::string Cause = "recursion is not supported in a shader";
  if (Callee != Callers.back())
    Cause += " (it calls '" + demangle(Callee->getName()) +
             "', which leads back to it)";
  reportUnsupported(*Callers.back(), Cause, Call.getDebugLoc());
}

/// Clang promises that a shader has no infinity or NaN, under which
/// `min(x, asfloat(0x7f800000))` folds to poison. Its assumptions on matrix
/// indices would need 64-bit integers.
static void dropAssumptions(Function &F) {
  for (Instruction *I : collect<Instruction>(F)) {
    if (isa<AssumeInst>(I)) {
      I->eraseFromParent();
    } else if (isa<FPMathOperator>(I)) {
      I->setHasNoInfs(false);
      I->setHasNoNaNs(false);
      if (auto *Call = dyn_cast<CallInst>(I))
        Call->removeRetAttr(Attribute::NoFPClass);
    }
  }
}

bool Inliner::inlineCallsIn(Function &F) {
  if (!Done.insert(&F).second)
    return true;
  Callers.insert(&F);
  dropAssumptions(F);
  removeUnreachableBlocks(F);
  unsigned Size = 0;
  for (CallInst *Call : collect<CallInst>(F)) {
    Function *Callee = Call->getCalledFunction();
    if (!Callee || Callee->isDeclaration())
      continue;
    if (Callers.contains(Callee)) {
      reportRecursion(*Call);
      return false;
    }
    if (!inlineCallsIn(*Callee))
      return false;
    Size += Callee->getInstructionCount();
    InlineFunctionInfo Info;
    InlineResult Result =
        Size > MaxInstructions
            ? InlineResult::failure("the shader becomes too large")
            : InlineFunction(*Call, Info, /*MergeAttributes=*/false,
                             /*CalleeAAR=*/nullptr, /*InsertLifetime=*/false);
    if (!Result.isSuccess()) {
      reportUnsupported(F,
                        "cannot inline '" + demangle(Callee->getName()) +
                            "': " + Result.getFailureReason(),
                        Call->getDebugLoc());
      return false;
    }
  }
  Callers.pop_back();

  // The inliner makes ordinary allocas for by-value arguments.
  for (AllocaInst *Alloca : collect<AllocaInst>(F))
    if (Alloca->isStaticAlloca() && !Alloca->isArrayAllocation() &&
        Alloca->getAddressSpace() == F.getDataLayout().getAllocaAddrSpace())
      raiseAlloca(*Alloca);
  BasicBlock &Entry = F.getEntryBlock();
  for (StructuredAllocaInst *Alloca : collect<StructuredAllocaInst>(F))
    if (Alloca->getParent() != &Entry)
      Alloca->moveBefore(Entry.begin());
  Simplify(F);
  return true;
}

static bool holdsHandles(const GlobalVariable &Global) {
  return Global.hasInitializer() && holdsReference(Global.getValueType()) &&
         !Global.getName().starts_with("llvm.");
}

/// A library leaves its constructors for the linker to call, and SPIR-V has no
/// such thing. Binding a resource is pure, so each export can do it afresh.
static bool bindResourcesInExports(Module &M, Inliner &Inline) {
  GlobalVariable *List = M.getNamedGlobal("llvm.global_ctors");
  if (!List || !List->hasInitializer())
    return true;
  SmallVector<Function *> Exports;
  for (Function &F : M)
    if (isRoot(F) && !isEntryPoint(F))
      Exports.push_back(&F);

  for (Value *Entry : reverse(List->getInitializer()->operands())) {
    auto *Constructor = cast<Function>(cast<Constant>(Entry)->getOperand(1));
    if (!Inline.inlineCallsIn(*Constructor))
      return false;
    for (Function *Export : Exports) {
      for (StoreInst *Store : collect<StoreInst>(*Constructor)) {
        auto *Global = dyn_cast<GlobalVariable>(
            ScalarAddress::of(Store->getPointerOperand()).Root);
        if (Global && !holdsHandles(*Global)) {
          reportUnsupported(*Export,
                            "an export cannot run the initializer of '" +
                                demangle(Global->getName()) + "'");
          return false;
        }
      }
      IRBuilder<> B(&*Export->getEntryBlock().getFirstInsertionPt());
      SmallVector<OperandBundleDef, 1> Bundles;
      for (ConvergenceControlInst *Token :
           collect<ConvergenceControlInst>(*Export))
        if (Token->isEntry()) {
          B.SetInsertPoint(Token->getNextNode());
          Bundles.emplace_back("convergencectrl", Token);
        }
      B.CreateCall(Constructor, {}, Bundles)
          ->setCallingConv(Constructor->getCallingConv());
    }
  }
  List->eraseFromParent();
  return true;
}

/// The global of a constant buffer's handle keeps its store: it is how the
/// members are tied to their binding.
static void localize(GlobalVariable &Global) {
  if (!holdsHandles(Global) || Global.getValueType()->isTargetExtTy())
    return;
  convertUsersOfConstantsToInstructions({&Global});
  SmallDenseMap<Function *, Value *> Copies;
  for (Use &U : make_early_inc_range(Global.uses())) {
    auto *User = dyn_cast<Instruction>(U.getUser());
    if (!User)
      continue;
    Value *&Copy = Copies[User->getFunction()];
    if (!Copy) {
      IRBuilder<> B(&User->getFunction()->getEntryBlock().front());
      Copy = StructuredAllocaInst::create(B, Global.getValueType(),
                                          Global.getName());
      Copy = B.CreateAddrSpaceCast(Copy, Global.getType());
    }
    U.set(Copy);
  }
}

/// The guard of a static local is a byte, for which Vulkan needs a feature.
static void widenGuard(GlobalVariable &Guard) {
  auto IsTestOrSet = [](User *U) {
    return isa<LoadInst>(U) ? U->hasOneUse() && isa<ICmpInst>(U->user_back())
                            : isa<StoreInst>(U);
  };
  if (!Guard.getName().starts_with("_ZGV") ||
      !all_of(Guard.users(), IsTestOrSet))
    return;
  Type *Word = Type::getInt32Ty(Guard.getContext());
  Guard.replaceInitializer(ConstantInt::get(Word, 0));
  for (User *U : Guard.users()) {
    if (isa<StoreInst>(U)) {
      U->setOperand(0, ConstantInt::get(Word, 1));
    } else {
      U->mutateType(Word);
      U->user_back()->setOperand(1, ConstantInt::get(Word, 0));
    }
  }
}

PreservedAnalyses LogicalInlineShaderPass::run(Module &M,
                                               ModuleAnalysisManager &AM) {
  if (!isShader(M))
    return PreservedAnalyses::all();

  // Promoting a callee's scalars keeps each of its copies small.
  auto &FAM = AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  auto Simplify = [&](Function &F) {
    FAM.invalidate(F, PreservedAnalyses::none());
    FAM.invalidate(F, LogicalMem2RegPass().run(F, FAM));
    F.removeFnAttr(Attribute::OptimizeNone);
  };
  Inliner Inline(Simplify);
  bool IsVulkan = M.getTargetTriple().isSPIRVLogical();
  if (IsVulkan && !bindResourcesInExports(M, Inline))
    return PreservedAnalyses::none();
  for (Function &F : M)
    if (isRoot(F) && !Inline.inlineCallsIn(F))
      return PreservedAnalyses::none();
  if (!IsVulkan)
    return PreservedAnalyses::none();

  for (Function &F : M)
    if (!isRoot(F) && !F.isDeclaration()) {
      FAM.clear(F, F.getName());
      F.deleteBody();
      F.setComdat(nullptr);
    }
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty())
      F.eraseFromParent();
  SmallVector<GlobalValue *> Constants;
  for (GlobalVariable &Global : M.globals()) {
    widenGuard(Global);
    localize(Global);
    if (Global.isDeclaration() && Global.hasMetadata())
      Constants.push_back(&Global);
  }
  // The metadata of an unused constant still decides where the next one lies.
  appendToCompilerUsed(M, Constants);
  return PreservedAnalyses::none();
}

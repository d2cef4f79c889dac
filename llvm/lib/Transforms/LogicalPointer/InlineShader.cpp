//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes each entry point and export of a shader one function, so that every
// access can be traced to its variable.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/SetVector.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/LogicalPointer/AccessPath.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace llvm::logical;

/// Calls that fan out at every level can make a short source too large to hold.
static constexpr uint64_t MaxInstructions = 1'000'000;
/// SPIRV-Tools' validator takes time with the square of the number of blocks.
static constexpr uint64_t MaxBlocks = 20'000;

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

/// Measures the whole call graph before it inlines anything. A function that is
/// called more than once is then flattened and simplified before it is copied.
/// Any other is copied as it is, so a long chain of calls is copied only once.
class Inliner {
public:
  explicit Inliner(function_ref<void(Function &)> Simplify)
      : Simplify(Simplify) {}

  /// Returns false after reporting an error.
  bool inlineCallsIn(Function &Root);

private:
  struct Summary {
    /// The size with all calls inlined.
    uint64_t Instructions = 0;
    uint64_t Blocks = 0;
    unsigned Callers = 0;
  };

  bool measure(Function &F);
  bool flatten(Function &F);
  void reportRecursion(CallInst &Call);

  function_ref<void(Function &)> Simplify;
  SmallSetVector<Function *, 8> Callers;
  DenseMap<Function *, Summary> Summaries;
  /// What has been measured since the last root, with callees first.
  SmallVector<Function *> Measured;
};

} // namespace

static bool callsDefinition(const CallBase *Call) {
  const Function *Callee = Call->getCalledFunction();
  return Callee && !Callee->isDeclaration();
}

void Inliner::reportRecursion(CallInst &Call) {
  Function *Callee = Call.getCalledFunction();
  std::string Cause = "recursion is not supported in a shader";
  if (Callee != Callers.back())
    Cause += " (it calls '" + demangle(Callee->getName()) +
             "', which leads back to it)";
  reportUnsupported(*Callers.back(), Cause, Call.getDebugLoc());
}

bool Inliner::measure(Function &F) {
  if (Summaries.contains(&F))
    return true;
  Callers.insert(&F);
  removeUnreachableBlocks(F);
  Simplify(F);
  Summary Total = {F.getInstructionCount(), F.size()};
  for (CallInst *Call : collect<CallInst>(F)) {
    if (!callsDefinition(Call))
      continue;
    Function *Callee = Call->getCalledFunction();
    if (Callers.contains(Callee)) {
      reportRecursion(*Call);
      return false;
    }
    if (!measure(*Callee))
      return false;
    Summary &Part = Summaries[Callee];
    ++Part.Callers;
    Total.Instructions = SaturatingAdd(Total.Instructions, Part.Instructions);
    // The first block joins the caller's.
    Total.Blocks = SaturatingAdd(Total.Blocks, Part.Blocks - 1);
  }
  Callers.pop_back();
  Summaries[&F] = Total;
  Measured.push_back(&F);
  return true;
}

bool Inliner::flatten(Function &F) {
  SmallVector<CallBase *> Calls = collect<CallBase>(F);
  if (none_of(Calls, callsDefinition))
    return true;
  // From the end, the split of a block at each call moves few instructions.
  while (!Calls.empty()) {
    CallBase *Call = Calls.pop_back_val();
    if (!callsDefinition(Call))
      continue;
    InlineFunctionInfo Info;
    InlineResult Result =
        InlineFunction(*Call, Info, /*MergeAttributes=*/false,
                       /*CalleeAAR=*/nullptr, /*InsertLifetime=*/false);
    if (!Result.isSuccess()) {
      reportUnsupported(F,
                        "cannot inline '" +
                            demangle(Call->getCalledFunction()->getName()) +
                            "': " + Result.getFailureReason(),
                        Call->getDebugLoc());
      return false;
    }
    append_range(Calls, Info.InlinedCallSites);
  }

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

bool Inliner::inlineCallsIn(Function &Root) {
  Measured.clear();
  if (!measure(Root))
    return false;
  const Summary &Total = Summaries[&Root];
  if (Total.Instructions > MaxInstructions || Total.Blocks > MaxBlocks) {
    reportUnsupported(
        Root, "the shader is too large: with its calls inlined, it has over " +
                  (Total.Blocks > MaxBlocks
                       ? std::to_string(MaxBlocks) + " basic blocks"
                       : std::to_string(MaxInstructions) + " instructions"));
    return false;
  }
  for (Function *F : Measured)
    if (Summaries[F].Callers > 1 && !flatten(*F))
      return false;
  return flatten(Root);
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
        if (Global && !holdsReference(Global->getValueType())) {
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

  // Promoting a callee's variables keeps each of its copies small.
  auto &FAM = AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  auto Simplify = [&](Function &F) {
    FAM.invalidate(F, PreservedAnalyses::none());
    F.removeFnAttr(Attribute::OptimizeNone);
    FAM.invalidate(F, LogicalSplitLocalsPass().run(F, FAM));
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
    if (Global.isDeclaration() && Global.hasMetadata() &&
        !Global.hasMetadata("spirv.variable"))
      Constants.push_back(&Global);
  }
  // The metadata of an unused constant still decides where the next one lies.
  appendToCompilerUsed(M, Constants);
  return PreservedAnalyses::none();
}

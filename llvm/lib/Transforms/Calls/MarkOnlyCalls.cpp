//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The inliner simplifies a function, inlines it, and simplifies the result.
// Along a chain of functions with one call each, it so goes over the same code
// many times. The choice here is still the inliner's: only its time changes.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Calls/Passes.h"

using namespace llvm;

/// In instructions, with all that is marked to go into a function. This is well
/// below the inliner's limit, since the function's other calls will grow it
/// too.
static constexpr unsigned MaxSize = 400;
/// The inliner puts no larger frame into a caller that turns out to recurse.
static constexpr uint64_t MaxFrame =
    InlineConstants::TotalAllocaSizeRecursiveCaller;

namespace {
struct Extent {
  unsigned Size = 0;
  uint64_t Frame = 0;
};
} // namespace

static CallBase *getOnlyCall(Function &F) {
  if (!F.hasLocalLinkage() || !F.hasOneUse() ||
      F.hasFnAttribute(Attribute::AlwaysInline))
    return nullptr;
  auto *Call = dyn_cast<CallBase>(F.user_back());
  return Call && Call->getCalledFunction() == &F && Call->getCaller() != &F
             ? Call
             : nullptr;
}

static uint64_t getFrameSize(const Function &F) {
  uint64_t Size = 0;
  for (const Instruction &I : F.getEntryBlock())
    if (const auto *Slot = dyn_cast<AllocaInst>(&I))
      if (std::optional<TypeSize> Bytes =
              Slot->getAllocationSize(F.getDataLayout()))
        Size += Bytes->getKnownMinValue();
  return Size;
}

PreservedAnalyses MarkOnlyCallsPass::run(Module &M, ModuleAnalysisManager &AM) {
  FunctionAnalysisManager &FAM =
      AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  auto GetAssumptions = [&](Function &F) -> AssumptionCache & {
    return FAM.getResult<AssumptionAnalysis>(F);
  };
  auto GetLibrary = [&](Function &F) -> const TargetLibraryInfo & {
    return FAM.getResult<TargetLibraryAnalysis>(F);
  };
  auto GetFrequencies = [&](Function &F) -> BlockFrequencyInfo & {
    return FAM.getResult<BlockFrequencyAnalysis>(F);
  };
  ProfileSummaryInfo &Profile = AM.getResult<ProfileSummaryAnalysis>(M);
  InlineParams Params = getInlineParams();

  const CallGraph Graph(M);
  DenseMap<Function *, Extent> Inlined;
  for (const CallGraphNode *Node : post_order(&Graph)) {
    Function *F = Node->getFunction();
    CallBase *Call = F ? getOnlyCall(*F) : nullptr;
    if (!Call)
      continue;
    Extent Own = Inlined.lookup(F);
    Own.Size += F->getInstructionCount();
    Own.Frame += getFrameSize(*F);
    // A caller that is always inlined may take the call to many places.
    Function *Caller = Call->getCaller();
    if (Own.Size > MaxSize || Own.Frame > MaxFrame ||
        Caller->hasFnAttribute(Attribute::AlwaysInline) ||
        !getInlineCost(*Call, Params, FAM.getResult<TargetIRAnalysis>(*F),
                       GetAssumptions, GetLibrary, GetFrequencies, &Profile))
      continue;
    F->addFnAttr(Attribute::AlwaysInline);
    Inlined[Caller].Size += Own.Size;
    Inlined[Caller].Frame += Own.Frame;
  }
  return PreservedAnalyses::all();
}

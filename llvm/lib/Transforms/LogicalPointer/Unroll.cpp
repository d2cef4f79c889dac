//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Unrolls loops fully, with LLVM's own pass. That bounds what one loop may
// become; in a shader this also bounds what they all add to a function.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/LoopUnrollPass.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::logical;

static constexpr int64_t MaxAddedInstructions = 100'000;
static constexpr int64_t MaxAddedBlocks = 4'000;
/// Unrolling a loop takes time with the size of the function.
static constexpr unsigned MaxUnrolledLoops = 500;

/// Returns true if \p V is computed in a few steps from constants alone.
static bool dependsOnConstants(Value *V) {
  constexpr size_t MaxSteps = 64;
  SmallSetVector<Value *, 16> Inputs;
  Inputs.insert(V);
  for (size_t Next = 0; Next != Inputs.size(); ++Next) {
    if (isa<Constant>(Inputs[Next]))
      continue;
    auto *I = dyn_cast<Instruction>(Inputs[Next]);
    if (!I || I->mayReadFromMemory() || Inputs.size() > MaxSteps)
      return false;
    Inputs.insert_range(I->operand_values());
  }
  return true;
}

/// Scalar evolution looks at all the code before a loop whose bound is not a
/// constant. Asked about each of a long row of those, it takes cubic time.
static bool mayHaveConstantTripCount(const Loop &L) {
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  return any_of(Exiting, [](BasicBlock *Block) {
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    return Branch && dependsOnConstants(Branch->getCondition());
  });
}

namespace {

class UnrollWithinBudgetPass : public PassInfoMixin<UnrollWithinBudgetPass> {
public:
  explicit UnrollWithinBudgetPass(LoopFullUnrollPass Unroll) : Unroll(Unroll) {}

  PreservedAnalyses run(Loop &L, LoopAnalysisManager &AM,
                        LoopStandardAnalysisResults &Results,
                        LPMUpdater &Updater);

private:
  LoopFullUnrollPass Unroll;
  int64_t InstructionsLeft = MaxAddedInstructions;
  int64_t BlocksLeft = MaxAddedBlocks;
  unsigned LoopsLeft = MaxUnrolledLoops;
};

} // namespace

PreservedAnalyses
UnrollWithinBudgetPass::run(Loop &L, LoopAnalysisManager &AM,
                            LoopStandardAnalysisResults &Results,
                            LPMUpdater &Updater) {
  if (LoopsLeft == 0 || (hasUnrollTransformation(&L) != TM_ForcedByUser &&
                         !mayHaveConstantTripCount(L)))
    return PreservedAnalyses::all();
  int64_t Trips = Results.SE.getSmallConstantMaxTripCount(&L);
  int64_t Instructions = 0;
  for (BasicBlock *Block : L.blocks())
    Instructions += Trips * static_cast<int64_t>(Block->size());
  // The header and the latch of one copy merge with those of the next.
  int64_t Blocks = Trips * std::max<int64_t>(L.getNumBlocks() - int64_t(2), 0);
  if (Trips == 0 || Instructions > InstructionsLeft || Blocks > BlocksLeft)
    return PreservedAnalyses::all();

  PreservedAnalyses Preserved = Unroll.run(L, AM, Results, Updater);
  if (Updater.skipCurrentLoop()) {
    InstructionsLeft -= Instructions;
    BlocksLeft -= Blocks;
    --LoopsLeft;
  }
  return Preserved;
}

PreservedAnalyses LogicalUnrollPass::run(Function &F,
                                         FunctionAnalysisManager &AM) {
  LoopFullUnrollPass Unroll(Level, /*OnlyWhenForced=*/Level < 2);
  if (!isShader(*F.getParent()))
    return createFunctionToLoopPassAdaptor(LoopFullUnrollPass(Unroll))
        .run(F, AM);
  return createFunctionToLoopPassAdaptor(UnrollWithinBudgetPass(Unroll))
      .run(F, AM);
}

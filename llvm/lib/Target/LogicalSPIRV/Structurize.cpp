//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reshapes control flow into SPIR-V's nested selections and loops.
//
// All edges that leave a construct are led through one new merge block. If they
// had different targets, each sets a selector, on which the merge block
// branches. No code is copied, so threads that met in a block still meet there.
//
//===----------------------------------------------------------------------===//

#include "Prepare.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::spirv;

namespace {

using Edge = std::pair<BasicBlock *, BasicBlock *>;
using Edges = SmallSetVector<Edge, 4>;
using Blocks = SmallSetVector<BasicBlock *, 16>;

class Structurizer {
public:
  explicit Structurizer(Function &F) : F(F) {}

  ControlFlow run(const LoopInfo &Loops);

private:
  BasicBlock *createBlock() {
    return BasicBlock::Create(F.getContext(), "", &F);
  }
  BasicBlock *funnel(const Edges &Leaving);
  void closeLoop(BasicBlock *Header);

  /// Structures the blocks from \p Block up to \p Follow, or to where they
  /// break from or continue \p Loop.
  void visitSequence(BasicBlock *Block, BasicBlock *Follow, Construct Loop);
  /// Returns the merge block of the selection that \p Header starts.
  BasicBlock *visitSelection(BasicBlock *Header, BasicBlock *Follow,
                             Construct Loop);
  size_t walkArm(BasicBlock *First, BasicBlock *Follow, Construct Loop,
                 Edges &Leaving) const;
  void repairSSA();

  Function &F;
  ControlFlow Result;
  /// Values stay in these while the edges change.
  SmallVector<AllocaInst *> Slots;
};

} // namespace

static bool leaves(const Construct &Loop, const BasicBlock *Target) {
  return Target == Loop.Merge || Target == Loop.Continue;
}

BasicBlock *Structurizer::funnel(const Edges &Leaving) {
  Blocks Targets(from_range, make_second_range(Leaving));
  BasicBlock *Funnel = createBlock();
  IRBuilder<> B(Funnel);
  if (Targets.size() <= 1) {
    if (Targets.empty())
      B.CreateUnreachable();
    else
      B.CreateBr(Targets[0]);
    for (auto [From, To] : Leaving)
      From->getTerminator()->replaceSuccessorWith(To, Funnel);
    return Funnel;
  }

  AllocaInst *Selector = Slots.emplace_back(
      new AllocaInst(B.getInt32Ty(), 0, "", F.getEntryBlock().begin()));
  Value *Selected = B.CreateLoad(B.getInt32Ty(), Selector);
  if (Targets.size() == 2) {
    B.CreateCondBr(B.CreateIsNull(Selected), Targets[0], Targets[1]);
  } else {
    SwitchInst *Dispatch = B.CreateSwitch(Selected, Targets[0]);
    for (unsigned Number : seq<unsigned>(1, Targets.size()))
      Dispatch->addCase(B.getInt32(Number), Targets[Number]);
  }
  for (auto [From, To] : Leaving) {
    B.SetInsertPoint(createBlock());
    B.CreateStore(B.getInt32(find(Targets, To) - Targets.begin()), Selector);
    B.CreateBr(Funnel);
    From->getTerminator()->replaceSuccessorWith(To, B.GetInsertBlock());
  }
  return Funnel;
}

/// Adds the blocks of the operations that converge by \p Token.
static void addControlledBlocks(Instruction &Token, Blocks &Body) {
  for (User *U : Token.users()) {
    Body.insert(cast<Instruction>(U)->getParent());
    if (isa<ConvergenceControlInst>(U))
      addControlledBlocks(*cast<Instruction>(U), Body);
  }
}

/// Gives a loop its merge block, and a header that does nothing else.
void Structurizer::closeLoop(BasicBlock *Header) {
  // In `if (c) { WaveActiveSum(x); break; }`, the call is outside the cycle. It
  // still has to run in its own iteration, as its token says.
  Blocks Body;
  Body.insert(Header);
  assert(Result.Headers.lookup(Header).Continue &&
         "the back edges are funnelled before a loop is closed");
  Body.insert(Result.Headers[Header].Continue);
  for (Instruction &I : *Header)
    if (auto *Token = dyn_cast<ConvergenceControlInst>(&I);
        Token && Token->isLoop())
      addControlledBlocks(*Token, Body);
  for (size_t I = 1; I != Body.size(); ++I) {
    Body.insert_range(predecessors(Body[I]));
    if (BasicBlock *InnerMerge = Result.Headers.lookup(Body[I]).Merge)
      Body.insert(InnerMerge);
  }

  Edges Leaving;
  for (BasicBlock *Block : Body)
    for (BasicBlock *Next : successors(Block))
      if (!Body.contains(Next))
        Leaving.insert({Block, Next});
  Result.Headers[Header].Merge = funnel(Leaving);
  Header->splitBasicBlock(Header->begin());
}

/// Finds the blocks that are reached only through \p First. Returns their
/// number, and adds the edges from them to the rest of the sequence.
size_t Structurizer::walkArm(BasicBlock *First, BasicBlock *Follow,
                             Construct Loop, Edges &Leaving) const {
  Blocks Arm;
  Arm.insert(First);
  SmallDenseMap<BasicBlock *, unsigned, 16> Reached;
  for (size_t I = 0; I != Arm.size(); ++I)
    for (BasicBlock *Next : successors(Arm[I])) {
      unsigned BackEdges = Result.Headers.lookup(Next).Continue != nullptr;
      if (Next != Follow && !leaves(Loop, Next) &&
          ++Reached[Next] + BackEdges == pred_size(Next))
        Arm.insert(Next);
    }
  for (BasicBlock *Block : Arm)
    for (BasicBlock *Next : successors(Block))
      if (!Arm.contains(Next) && !leaves(Loop, Next))
        Leaving.insert({Block, Next});
  return Arm.size();
}

BasicBlock *Structurizer::visitSelection(BasicBlock *Header, BasicBlock *Follow,
                                         Construct Loop) {
  // The cases of a switch cannot break from a loop directly.
  for (BasicBlock *Target : Blocks(from_range, successors(Header)))
    if (leaves(Loop, Target))
      funnel(Edges(from_range, ArrayRef(Edge(Header, Target))));

  Edges Leaving;
  SmallVector<BasicBlock *, 2> Arms, Continuing;
  BasicBlock *Largest = nullptr;
  size_t LargestSize = 0;
  for (BasicBlock *Target : Blocks(from_range, successors(Header))) {
    BasicBlock *Latch = Result.Headers.lookup(Target).Continue;
    if (Target == Follow || any_of(predecessors(Target), [&](BasicBlock *From) {
          return From != Header && From != Latch;
        })) {
      Leaving.insert({Header, Target});
      Continuing.push_back(nullptr);
      continue;
    }
    size_t Before = Leaving.size();
    size_t Size = walkArm(Arms.emplace_back(Target), Follow, Loop, Leaving);
    if (Leaving.size() != Before)
      Continuing.push_back(Target);
    if (Size > LargestSize)
      std::tie(Largest, LargestSize) = {Target, Size};
  }

  // If the other arms all break, continue or return, the last need not nest.
  BasicBlock *Merge = Continuing.empty() ? Largest : Continuing[0];
  if (!Merge || Continuing.size() > 1)
    Merge = funnel(Leaving);
  assert(!Result.Headers.lookup(Header).Merge && "a block heads one construct");
  Result.Headers[Header].Merge = Merge;
  for (BasicBlock *Target : Blocks(from_range, successors(Header)))
    visitSequence(Target, Merge, Loop);
  return Merge;
}

void Structurizer::visitSequence(BasicBlock *Block, BasicBlock *Follow,
                                 Construct Loop) {
  while (Block != Follow && !leaves(Loop, Block)) {
    Result.Order.push_back(Block);
    Instruction *End = Block->getTerminator();
    if (Construct Inner = Result.Headers.lookup(Block); Inner.Continue) {
      assert(End->getNumSuccessors() == 1 && Inner.Merge &&
             "the header of a closed loop only enters its body");
      visitSequence(End->getSuccessor(0), /*Follow=*/nullptr, Inner);
      Result.Order.push_back(Inner.Continue);
      Block = Inner.Merge;
    } else if (End->getNumSuccessors() == 0) {
      return;
    } else if (isa<BranchInst>(End) && (End->getNumSuccessors() == 1 ||
                                        leaves(Loop, End->getSuccessor(1)))) {
      Block = End->getSuccessor(0);
    } else if (isa<BranchInst>(End) && leaves(Loop, End->getSuccessor(0))) {
      Block = End->getSuccessor(1);
    } else {
      Block = visitSelection(Block, Follow, Loop);
    }
  }
}

/// A funnel adds paths that are never taken, but on which values are undefined.
void Structurizer::repairSSA() {
  DominatorTree Dominators(F);
  for (Instruction *I : collect<Instruction>(F))
    if (!I->getType()->isTokenTy() &&
        any_of(I->uses(), [&](Use &U) { return !Dominators.dominates(I, U); }))
      Slots.push_back(DemoteRegToStack(*I));
  PromoteMemToReg(Slots, Dominators);
}

ControlFlow Structurizer::run(const LoopInfo &Loops) {
  for (PHINode *Phi : collect<PHINode>(F))
    if (AllocaInst *Slot = DemotePHIToStack(Phi))
      Slots.push_back(Slot);

  // Inner loops come first.
  SmallVector<BasicBlock *> Headers;
  for (BasicBlock *Block : post_order(&F))
    if (Loops.isLoopHeader(Block))
      Headers.push_back(Block);
  for (BasicBlock *Header : Headers) {
    Edges Back;
    for (BasicBlock *From : predecessors(Header))
      if (Loops.getLoopFor(Header)->contains(From))
        Back.insert({From, Header});
    MDNode *Hints =
        Back[0].first->getTerminator()->getMetadata(LLVMContext::MD_loop);
    BasicBlock *Continue = Result.Headers[Header].Continue = funnel(Back);
    Continue->getTerminator()->setMetadata(LLVMContext::MD_loop, Hints);
  }
  for (BasicBlock *Header : Headers)
    closeLoop(Header);

  visitSequence(&F.getEntryBlock(), /*Follow=*/nullptr, /*Loop=*/{});
  repairSSA();
  return std::move(Result);
}

/// A block stays in a loop if it has an operation with the loop's token. So the
/// operations of an outer token, which may follow, need a block of their own.
static void separateTokens(Function &F, LoopInfo &Loops) {
  const BasicBlock *Block = nullptr;
  const Value *Previous = nullptr;
  for (CallInst *Call : collect<CallInst>(F)) {
    const Value *Token = Call->getConvergenceControlToken();
    if (!Token || isa<ConvergenceControlInst>(Call))
      continue;
    if (Call->getParent() == Block && Token != Previous)
      SplitBlock(Call->getParent(), Call, static_cast<DominatorTree *>(nullptr),
                 &Loops);
    Block = Call->getParent();
    Previous = Token;
  }
}

ControlFlow spirv::structurize(Function &F, FunctionAnalysisManager &AM) {
  // SPIR-V does not allow a branch with the same target twice.
  for (BasicBlock &Block : F)
    if (Block.getUniqueSuccessor())
      ConstantFoldTerminator(&Block);
  EliminateUnreachableBlocks(F);
  AM.invalidate(F, PreservedAnalyses::none());

  ReversePostOrderTraversal<Function *> Reachable(&F);
  LoopInfo &Loops = AM.getResult<LoopAnalysis>(F);
  if (containsIrreducibleCFG<BasicBlock *>(Reachable, Loops)) {
    LowerSwitchPass().run(F, AM);
    AM.invalidate(F, PreservedAnalyses::none());
    FixIrreduciblePass().run(F, AM);
    return structurize(F, AM);
  }
  separateTokens(F, Loops);
  return Structurizer(F).run(Loops);
}

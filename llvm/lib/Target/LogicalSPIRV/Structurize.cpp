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
// What would nest deeply, as a long row of early returns does, is put in a loop
// that runs once, and leaves it by breaks.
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
#include "llvm/Transforms/LogicalPointer/Passes.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::spirv;

namespace {

using Edge = std::pair<BasicBlock *, BasicBlock *>;
using Edges = SmallSetVector<Edge, 4>;
using Blocks = SmallSetVector<BasicBlock *, 16>;

/// The blocks that are reached only through the first of them.
struct Arm {
  Blocks Members;
  /// The edges to the rest of the sequence.
  Edges Leaving;
  /// False if the search gave up.
  bool IsWhole = true;
};

class Structurizer {
public:
  explicit Structurizer(Function &F) : F(F) {}

  ControlFlow run(const LoopInfo &Loops);

private:
  BasicBlock *createBlock() {
    return BasicBlock::Create(F.getContext(), "", &F);
  }
  AllocaInst *createSlot(Type *Ty) {
    return Slots.emplace_back(
        new AllocaInst(Ty, 0, "", F.getEntryBlock().begin()));
  }
  /// \p Header is the block whose selection the edges leave, if there is one.
  BasicBlock *funnel(const Edges &Leaving, BasicBlock *Header = nullptr);
  void groupFirstCases(SwitchInst &Dispatch);
  void addExitArms(BasicBlock *Header, Blocks &Body) const;
  void closeLoop(BasicBlock *Header);

  /// Structures the blocks from \p Block up to \p Follow, or to where they
  /// break from or continue \p Loop.
  void visitSequence(BasicBlock *Block, BasicBlock *Follow, Construct Loop);
  /// Structures the selection that \p Header starts. Returns the block with
  /// which the sequence goes on.
  BasicBlock *visitSelection(BasicBlock *Header, BasicBlock *Follow,
                             Construct Loop);
  Arm walkArm(BasicBlock *First, BasicBlock *Follow, Construct Loop,
              size_t MaxSize) const;
  /// Returns the loop's header.
  BasicBlock *wrapInLoop(BasicBlock *Header, ArrayRef<Arm> Arms);
  void demotePhis(const LoopInfo &Loops);
  void repairSSA();

  Function &F;
  ControlFlow Result;
  /// Values stay in these while the edges change.
  SmallVector<AllocaInst *> Slots;
  /// The selector of each funnel's switch, which has a case for every target.
  DenseMap<const Instruction *, AllocaInst *> Selectors;
  /// The blocks of each closed loop, by its header.
  DenseMap<const BasicBlock *, Blocks> Bodies;
  SmallPtrSet<const BasicBlock *, 8> Latches;
};

} // namespace

/// Each edge that leaves an arm may cost a level of nesting. SPIR-V allows
/// 1023, but its validator takes time with the cube of the depth.
static constexpr size_t MaxEdgesFromArm = 16;

/// Longer ways out of a loop stay outside it.
static constexpr size_t MaxBlocksInExit = 16;

static bool leaves(const Construct &Loop, const BasicBlock *Target) {
  return Target == Loop.Merge || Target == Loop.Continue;
}

BasicBlock *Structurizer::funnel(const Edges &Leaving, BasicBlock *Header) {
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

  // If the header is itself a funnel, its selector already tells the targets
  // that it passes on. That keeps a long row of fall-throughs linear in size.
  DenseMap<BasicBlock *, unsigned> Numbers;
  unsigned NextNumber = 0;
  AllocaInst *Selector =
      Header ? Selectors.lookup(Header->getTerminator()) : nullptr;
  bool PassesOn = Selector && Targets.size() > 2;
  if (PassesOn) {
    auto *Earlier = cast<SwitchInst>(Header->getTerminator());
    for (auto Case = Earlier->case_begin(); Case != Earlier->case_end();) {
      unsigned Number = Case->getCaseValue()->getZExtValue();
      NextNumber = std::max(NextNumber, Number + 1);
      if (!Leaving.contains({Header, Case->getCaseSuccessor()})) {
        ++Case;
        continue;
      }
      Numbers[Case->getCaseSuccessor()] = Number;
      Case = Earlier->removeCase(Case);
    }
    if (!Numbers.empty())
      Earlier->setDefaultDest(Funnel);
  } else {
    Selector = createSlot(B.getInt32Ty());
  }
  for (BasicBlock *Target : Targets)
    if (Numbers.try_emplace(Target, NextNumber).second)
      ++NextNumber;

  Value *Selected = B.CreateLoad(B.getInt32Ty(), Selector);
  if (Targets.size() == 2) {
    B.CreateCondBr(B.CreateIsNull(Selected), Targets[0], Targets[1]);
  } else {
    SwitchInst *Dispatch = B.CreateSwitch(Selected, Targets[0], Targets.size());
    for (BasicBlock *Target : Targets)
      Dispatch->addCase(B.getInt32(Numbers[Target]), Target);
    Selectors[Dispatch] = Selector;
  }
  for (auto [From, To] : Leaving) {
    if (PassesOn && From == Header)
      continue;
    Instruction *End = From->getTerminator();
    if (isa<BranchInst>(End) && End->getNumSuccessors() == 1) {
      End->setSuccessor(0, Funnel);
      B.SetInsertPoint(End);
    } else {
      BasicBlock *Between = createBlock();
      End->replaceSuccessorWith(To, Between);
      B.SetInsertPoint(BranchInst::Create(Funnel, Between));
    }
    B.CreateStore(B.getInt32(Numbers[To]), Selector);
  }
  return Funnel;
}

/// Each selection in a row of fall-throughs takes one case, and builds a funnel
/// for all the rest. With a switch of their own, many cases go at once.
void Structurizer::groupFirstCases(SwitchInst &Dispatch) {
  constexpr unsigned GroupSize = 64;
  if (Dispatch.getNumCases() <= 2 * GroupSize)
    return;
  SmallVector<std::pair<uint64_t, BasicBlock *>> Cases;
  for (auto Case : Dispatch.cases())
    Cases.emplace_back(Case.getCaseValue()->getZExtValue(),
                       Case.getCaseSuccessor());
  sort(Cases, less_first());
  IRBuilder<> B(createBlock());
  SwitchInst *Group = B.CreateSwitch(Dispatch.getCondition(), Cases[0].second);
  for (auto [Number, Target] : ArrayRef(Cases).take_front(GroupSize)) {
    Group->addCase(B.getInt32(Number), Target);
    Dispatch.replaceSuccessorWith(Target, B.GetInsertBlock());
  }
  // The group's exits set the outer selector, so it needs one of its own.
  B.SetInsertPoint(Group);
  Selectors[Group] = createSlot(B.getInt32Ty());
  B.CreateStore(Dispatch.getCondition(), Selectors[Group]);
}

static Edges findExits(const Blocks &Region) {
  Edges Leaving;
  for (BasicBlock *Block : Region)
    for (BasicBlock *Next : successors(Block))
      if (!Region.contains(Next))
        Leaving.insert({Block, Next});
  return Leaving;
}

/// Returns true if it matters which threads run \p I together. LLVM does not
/// mark its derivatives as convergent.
static bool dependsOnOtherThreads(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return false;
  StringRef Name = Call->getCalledOperand()->getName();
  return Call->isConvergent() || Name.starts_with("llvm.spv.dd") ||
         Name.starts_with("llvm.spv.fwidth");
}

/// The code before a `break` or a `return` is outside the cycle. Left there,
/// each piece would need a selector's case, and a phi for every value that it
/// uses.
void Structurizer::addExitArms(BasicBlock *Header, Blocks &Body) const {
  Edges Exits = findExits(Body);
  if (all_equal(make_second_range(Exits)))
    return;
  BasicBlock *Continue = Result.Headers.lookup(Header).Continue;
  auto MustStayOutside = [&](BasicBlock *Block) {
    return Latches.contains(Block) || Result.Headers.contains(Block) ||
           any_of(*Block, dependsOnOtherThreads);
  };
  for (auto [From, To] : Exits) {
    // The loop's own test leads to the code after the loop.
    if (From == Header || is_contained(successors(From), Continue) ||
        !To->getUniquePredecessor())
      continue;
    Arm Exit = walkArm(To, /*Follow=*/nullptr, /*Loop=*/{}, MaxBlocksInExit);
    if (Exit.IsWhole && none_of(Exit.Members, MustStayOutside))
      Body.insert_range(Exit.Members);
  }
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
    if (auto Inner = Bodies.find(Body[I]); Inner != Bodies.end()) {
      Body.insert_range(Inner->second);
      Body.insert(Result.Headers.lookup(Inner->first).Merge);
      Bodies.erase(Inner);
    }
  }
  addExitArms(Header, Body);

  Result.Headers[Header].Merge = funnel(findExits(Body));
  Body.insert(Header->splitBasicBlock(Header->begin()));
  Bodies[Header] = std::move(Body);
}

Arm Structurizer::walkArm(BasicBlock *First, BasicBlock *Follow, Construct Loop,
                          size_t MaxSize) const {
  Arm Found;
  Found.Members.insert(First);
  // For each block, the edges to it that have not been seen yet.
  SmallDenseMap<BasicBlock *, unsigned, 16> Missing;
  for (size_t I = 0; I != Found.Members.size(); ++I) {
    if (I == MaxSize) {
      Found.IsWhole = false;
      return Found;
    }
    for (BasicBlock *Next : successors(Found.Members[I])) {
      if (Next == Follow || leaves(Loop, Next))
        continue;
      auto [Entry, IsNew] = Missing.try_emplace(Next);
      if (IsNew)
        Entry->second =
            pred_size(Next) - (Result.Headers.lookup(Next).Continue != nullptr);
      if (--Entry->second == 0)
        Found.Members.insert(Next);
    }
  }
  for (Edge Exit : findExits(Found.Members))
    if (!leaves(Loop, Exit.second))
      Found.Leaving.insert(Exit);
  return Found;
}

BasicBlock *Structurizer::wrapInLoop(BasicBlock *Header, ArrayRef<Arm> Arms) {
  BasicBlock *Start = Header->splitBasicBlock(Header->getTerminator());
  Blocks Body;
  Body.insert(Start->splitBasicBlock(Start->begin()));
  for (const Arm &Part : Arms)
    Body.insert_range(Part.Members);
  BasicBlock *Merge = funnel(findExits(Body));
  // Nothing reaches this, so the loop runs once.
  BasicBlock *Continue = createBlock();
  BranchInst::Create(Start, Continue);
  Result.Headers[Start] = {Merge, Continue};
  return Start;
}

BasicBlock *Structurizer::visitSelection(BasicBlock *Header, BasicBlock *Follow,
                                         Construct Loop) {
  bool IsFunnel = Selectors.contains(Header->getTerminator());
  if (IsFunnel)
    groupFirstCases(*cast<SwitchInst>(Header->getTerminator()));
  // The cases of a switch cannot break from a loop directly.
  for (BasicBlock *Target : Blocks(from_range, successors(Header)))
    if (leaves(Loop, Target))
      funnel(Edges(from_range, ArrayRef(Edge(Header, Target))));

  Edges Leaving;
  SmallVector<Arm, 2> Arms;
  for (BasicBlock *Target : Blocks(from_range, successors(Header))) {
    BasicBlock *Latch = Result.Headers.lookup(Target).Continue;
    if (Target == Follow || any_of(predecessors(Target), [&](BasicBlock *From) {
          return From != Header && From != Latch;
        }))
      Leaving.insert({Header, Target});
    else
      Arms.push_back(walkArm(Target, Follow, Loop, /*MaxSize=*/0));
  }

  // If the other arms all break, continue or return, the last need not nest.
  // It may be the rest of the function, so it is searched only as far as
  // needed.
  auto MayContinue = [](const Arm &A) {
    return !A.IsWhole || !A.Leaving.empty();
  };
  auto Nests = [&] {
    return !Leaving.empty() || count_if(Arms, MayContinue) > 1;
  };
  for (size_t MaxSize = 4; Nests() && !all_of(Arms, std::mem_fn(&Arm::IsWhole));
       MaxSize *= 4)
    for (Arm &A : Arms)
      if (!A.IsWhole)
        A = walkArm(A.Members[0], Follow, Loop, MaxSize);

  BasicBlock *Merge;
  if (!Nests()) {
    Merge = max_element(Arms, [&](const Arm &A, const Arm &B) {
              return std::pair(MayContinue(A), A.Members.size()) <
                     std::pair(MayContinue(B), B.Members.size());
            })->Members[0];
  } else if (!IsFunnel && any_of(Arms, [](const Arm &A) {
               return A.Leaving.size() > MaxEdgesFromArm;
             })) {
    return wrapInLoop(Header, Arms);
  } else {
    for (const Arm &A : Arms)
      Leaving.insert_range(A.Leaving);
    Merge = funnel(Leaving, Header);
  }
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
  promoteShaderAllocas(Slots, Dominators);
}

/// The cases of a long switch that fall through share slots for their phis.
/// With its own, each would be live across all the cases before it.
void Structurizer::demotePhis(const LoopInfo &Loops) {
  constexpr size_t ManyCases = 16;
  DenseMap<BasicBlock *, SwitchInst *> CaseOf;
  for (SwitchInst *Switch : collect<SwitchInst>(F)) {
    Blocks Cases(from_range, successors(Switch));
    Cases.remove_if([&](BasicBlock *Case) {
      return Case->phis().empty() || Loops.isLoopHeader(Case);
    });
    if (Cases.size() < ManyCases)
      continue;
    // Each edge needs a place for its own stores.
    for (BasicBlock *Case : Cases) {
      SplitBlockPredecessors(Case, Switch->getParent(), "",
                             static_cast<DomTreeUpdater *>(nullptr));
      CaseOf[Case] = Switch;
    }
  }

  SmallVector<PHINode *> Phis = collect<PHINode>(F);
  DenseMap<std::tuple<SwitchInst *, Type *, unsigned>, AllocaInst *> Shared;
  DenseMap<std::pair<BasicBlock *, AllocaInst *>, Value *> Stored;
  SmallVector<AllocaInst *> Homes;
  unsigned Position = 0;
  for (PHINode *Phi : Phis) {
    Position = Phi->getPrevNode() ? Position + 1 : 0;
    SwitchInst *Switch = CaseOf.lookup(Phi->getParent());
    AllocaInst *Own = nullptr;
    AllocaInst *&Slot =
        Switch ? Shared[{Switch, Phi->getType(), Position}] : Own;
    auto Conflicts = [&](Use &Incoming) {
      Value *Other = Stored.lookup({Phi->getIncomingBlock(Incoming), Slot});
      return Other && Other != Incoming;
    };
    if (!Slot || any_of(Phi->incoming_values(), Conflicts))
      Slot = createSlot(Phi->getType());
    for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks()))
      if (Stored.try_emplace({From, Slot}, Incoming).second)
        IRBuilder<>(From->getTerminator()).CreateStore(Incoming, Slot);
    Homes.push_back(Slot);
  }
  for (auto [Phi, Slot] : zip(Phis, Homes)) {
    IRBuilder<> B(Phi->getParent(), Phi->getParent()->getFirstInsertionPt());
    replaceAndErase(*Phi, B.CreateLoad(Phi->getType(), Slot));
  }
}

ControlFlow Structurizer::run(const LoopInfo &Loops) {
  demotePhis(Loops);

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
    BasicBlock *Latch = Back[0].first;
    MDNode *Hints = Latch->getTerminator()->getMetadata(LLVMContext::MD_loop);
    // A step that many `continue`s lead to is itself their target, unless
    // threads have to meet before it.
    bool IsStep = Back.size() == 1 && Latch->getSingleSuccessor() &&
                  Latch->hasNPredecessorsOrMore(MaxEdgesFromArm) &&
                  Latch != Header && none_of(*Latch, dependsOnOtherThreads);
    BasicBlock *Continue = IsStep ? Latch : funnel(Back);
    Result.Headers[Header].Continue = Continue;
    Continue->getTerminator()->setMetadata(LLVMContext::MD_loop, Hints);
    Latches.insert(Continue);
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

/// Each `else if` ends in an empty block of its own, which would make it nest.
static void removeEmptyBlocks(Function &F) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  SmallPtrSet<const BasicBlock *, 16> Headers(from_range,
                                              make_second_range(BackEdges));
  // A chain is removed from its end, so that each edge moves once.
  for (BasicBlock *Block : to_vector(post_order(&F))) {
    BasicBlock *Next = Block->getSingleSuccessor();
    if (Next && !Block->isEntryBlock() && !Headers.contains(Block) &&
        !Headers.contains(Next) && isa<BranchInst>(Block->getFirstNonPHIIt()))
      TryToSimplifyUncondBranchFromEmptyBlock(Block);
  }
}

ControlFlow spirv::structurize(Function &F, FunctionAnalysisManager &AM) {
  EliminateUnreachableBlocks(F);
  removeEmptyBlocks(F);
  // SPIR-V does not allow a branch with the same target twice.
  for (BasicBlock &Block : F)
    if (Block.getUniqueSuccessor())
      ConstantFoldTerminator(&Block);
  // The validator's time grows with the square of the number of blocks.
  for (BasicBlock *Block : to_vector(ReversePostOrderTraversal<Function *>(&F)))
    MergeBlockIntoPredecessor(Block);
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

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The GenXRegionCollapsing pass: applies the rewrites of RegionRewrites.h until
// none applies, and deletes what they leave unused.
//
// Which rewrites there are, when each is worth making and the order of trying
// them follow the heuristics of the pass of the same name in Intel's graphics
// compiler (github.com/intel/intel-graphics-compiler, MIT licence). The credit
// for them is Intel's.
//
//===----------------------------------------------------------------------===//

#include "RegionRewrites.h"
#include "RewriteQueue.h"
#include "VolatileGlobals.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Target/GenX/GenXPasses.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::genx;

static ArrayRef<Rewrite *> getRewrites(Phase P) {
  static const SmallVector<Rewrite *> Rewrites[NumPhases] = {
      {simplifyGenerally, foldWholeRegion, foldConstantRegion, foldReadOfWrite,
       foldWriteOfRead, makeOffsetVectorDirect, foldTruncOfRead,
       foldExtractOfRead, sinkOffsetAddend},
      {dropOverwrittenWrite, moveBitCastOffWritten, collapseReadModifyWrite,
       collapseWritesIntoConstant},
      {hoistBitCastOverRead},
      {collapseReadOfRead, splitRepeatingRead}};
  return Rewrites[P];
}

static bool hasPoisonLanes(const Instruction &I) {
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    if (is_contained(Shuffle->getShuffleMask(), PoisonMaskElem))
      return true;
  return any_of(I.operands(), [](const Value *V) {
    const auto *C = dyn_cast<Constant>(V);
    return C && C->containsPoisonElement();
  });
}

namespace {
class RegionCollapser {
public:
  explicit RegionCollapser(Function &F)
      : F(F), Builder(F, [this](Instruction *I) { Emitted.push_back(I); }),
        Ctx(Builder), Queue(F), Volatiles(F, Queue) {}

  bool run();

private:
  void pinMalformedRegions();
  void survey(Instruction &I);
  void markOffsetArithmetic(Value *Offset);
  bool visit(Instruction &I, Phase P);
  bool keepsVolatileLoadsIntact(Instruction &I, Value *Replacement);
  void replace(Instruction &I, Value *Replacement);
  void pushUsers(Instruction &I);
  bool isDead(Instruction &I) const;
  bool eraseIfDead(Instruction &I);

  Function &F;
  /// The instructions that the current rewrite has made, in order.
  SmallVector<Instruction *> Emitted;
  RegionBuilder Builder;
  RewriteContext Ctx;
  RewriteQueue Queue;
  VolatileGlobals Volatiles;
};
} // namespace

void RegionCollapser::pinMalformedRegions() {
  for (Instruction &I : instructions(F)) {
    if (!isRegionCall(I) || Ctx.Pinned.contains(&I))
      continue;
    auto &Call = cast<CallInst>(I);
    if (Error Fault = RegionCall::parse(Call).takeError()) {
      diagnoseMalformedRegion(Call, std::move(Fault), DS_Warning);
      Ctx.Pinned.insert(&I);
    }
  }
}

void RegionCollapser::markOffsetArithmetic(Value *Offset) {
  SmallVector<Value *> Pending = {Offset};
  while (!Pending.empty()) {
    auto *Op = dyn_cast<BinaryOperator>(Pending.pop_back_val());
    if (Op && Ctx.OffsetArithmetic.insert(Op).second)
      append_range(Pending, Op->operands());
  }
}

/// Records what the rewrites need to know about \p I.
void RegionCollapser::survey(Instruction &I) {
  Ctx.HasPoisonLanes |= hasPoisonLanes(I);
  if (isGenXCall(I, "write.predef.reg"))
    for (Value *Operand : I.operands())
      if (Value *Source = stripBitCasts(Operand); isRegionCall(*Source))
        Ctx.Pinned.insert(Source);
  if (std::optional<RegionCall> RC = Ctx.matchRegion(&I))
    markOffsetArithmetic(RC->getOffsetOperand());
}

/// Queues what may match differently once \p I has changed. Patterns also look
/// through casts and through the operands of a write.
void RegionCollapser::pushUsers(Instruction &I) {
  for (User *U : I.users()) {
    Queue.push(*cast<Instruction>(U));
    if (U->hasOneUse())
      Queue.push(*cast<Instruction>(U->user_back()));
  }
}

bool RegionCollapser::isDead(Instruction &I) const {
  // A region has no side effects, even if its declaration does not say so.
  return I.use_empty() && (isRegionCall(I) ? Ctx.matchRegion(&I).has_value()
                                           : isInstructionTriviallyDead(&I));
}

bool RegionCollapser::eraseIfDead(Instruction &I) {
  if (!isDead(I))
    return false;
  SmallVector<Instruction *> Dead = {&I};
  while (!Dead.empty()) {
    Instruction *Next = Dead.pop_back_val();
    salvageDebugInfo(*Next);
    for (Use &U : Next->operands()) {
      auto *Operand = dyn_cast<Instruction>(U.get());
      U.set(nullptr);
      if (!Operand || !Queue.getPosition(*Operand))
        continue;
      if (isDead(*Operand))
        Dead.push_back(Operand);
      else if (Operand->hasOneUse())
        pushUsers(*Operand);
    }
    Queue.remove(*Next);
    Ctx.OffsetArithmetic.erase(Next);
    Next->eraseFromParent();
  }
  return true;
}

bool RegionCollapser::keepsVolatileLoadsIntact(Instruction &I,
                                               Value *Replacement) {
  if (stripBitCasts(&I) == stripBitCasts(Replacement))
    return true;
  for (Instruction *New : Emitted)
    for (Value *Operand : New->operands())
      if (!Volatiles.canUseAt(Operand, I))
        return false;
  return Volatiles.canReplace(I, Replacement);
}

void RegionCollapser::replace(Instruction &I, Value *Replacement) {
  unsigned Position = *Queue.getPosition(I);
  for (Instruction *New : Emitted) {
    Queue.add(*New, Position);
    Queue.push(*New);
    if (isa<BinaryOperator>(New))
      Ctx.OffsetArithmetic.insert(New);
    if (New == Replacement)
      New->takeName(&I);
  }
  pushUsers(I);
  I.replaceAllUsesWith(Replacement);
  eraseIfDead(I);
}

bool RegionCollapser::visit(Instruction &I, Phase P) {
  if (I.use_empty())
    return eraseIfDead(I);
  Builder.SetInsertPoint(&I);
  for (Rewrite *R : getRewrites(P)) {
    Emitted.clear();
    Value *Replacement = R(I, Ctx);
    if (Replacement && keepsVolatileLoadsIntact(I, Replacement)) {
      replace(I, Replacement);
      return true;
    }
    for (Instruction *New : reverse(Emitted))
      New->eraseFromParent();
  }
  return false;
}

bool RegionCollapser::run() {
  pinMalformedRegions();
  // A rewrite queues only its neighbourhood, which keeps the time linear. The
  // next round catches the rare match that it made possible from further away.
  bool Changed = false;
  for (bool Again = true; Again; Changed |= Again) {
    Again = false;
    for (Instruction &I : instructions(F)) {
      if (Queue.getPosition(I)) {
        survey(I);
        Queue.push(I);
      }
    }
    while (auto Next = Queue.pop())
      Again |= visit(*Next->first, Next->second);
  }
  // Folding an offset may have shown it to be out of bounds.
  if (Changed)
    pinMalformedRegions();
  return Changed;
}

PreservedAnalyses GenXRegionCollapsingPass::run(Function &F,
                                                FunctionAnalysisManager &) {
  if (!RegionCollapser(F).run())
    return PreservedAnalyses::all();
  return PreservedAnalyses::none().preserveSet<CFGAnalyses>();
}

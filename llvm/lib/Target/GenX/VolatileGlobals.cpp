//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds stores between the load of a volatile global and a use of its value.
//
//===----------------------------------------------------------------------===//

#include "VolatileGlobals.h"
#include "RegionCall.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace llvm::genx;

/// Returns the global that operand \p N of \p I points into, or null.
static const GlobalVariable *getGlobalOperand(const Instruction &I,
                                              unsigned N) {
  if (N >= I.getNumOperands())
    return nullptr;
  return dyn_cast<GlobalVariable>(getUnderlyingObject(I.getOperand(N)));
}

const GlobalVariable *genx::getLoadedGlobal(const Value *V) {
  if (!isa<LoadInst>(V) && !isGenXCall(*V, "vload"))
    return nullptr;
  return getGlobalOperand(*cast<Instruction>(V), 0);
}

/// Returns the load of a volatile global that \p V holds the bits of, or null.
static const Instruction *getVolatileLoad(Value *V) {
  V = stripBitCasts(V);
  const GlobalVariable *G = getLoadedGlobal(V);
  if (!G)
    return nullptr;
  auto *Load = cast<Instruction>(V);
  bool IsVolatile = isa<CallInst>(Load) || Load->isVolatile() ||
                    G->hasAttribute("genx_volatile");
  return IsVolatile ? Load : nullptr;
}

static bool isCallThatMayStore(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || !Call->mayWriteToMemory())
    return false;
  const Function *Callee = Call->getCalledFunction();
  return !Callee || !Callee->isIntrinsic();
}

VolatileGlobals::VolatileGlobals(Function &F, const RewriteQueue &Order)
    : Order(Order) {
  for (BasicBlock &BB : F) {
    std::optional<unsigned> Begin = Order.getPosition(BB.front());
    if (!Begin)
      continue;
    unsigned Position = *Begin;
    for (Instruction &I : BB) {
      if (isa<StoreInst>(I) || isGenXCall(I, "vstore")) {
        if (const GlobalVariable *G = getGlobalOperand(I, 1))
          Stores[G].push_back(Position);
      } else if (isCallThatMayStore(I)) {
        Stores[nullptr].push_back(Position);
      }
      ++Position;
    }
    Blocks[&BB] = {*Begin, Position};
  }
  for (auto &[G, Positions] : Stores)
    sort(Positions);
}

bool VolatileGlobals::isStoredIn(const GlobalVariable *G, unsigned Begin,
                                 unsigned End) const {
  auto HasStore = [&](const GlobalVariable *Key) {
    auto It = Stores.find(Key);
    return It != Stores.end() &&
           lower_bound(It->second, Begin) < lower_bound(It->second, End);
  };
  return HasStore(G) || HasStore(nullptr);
}

/// Whether every path from \p Load to the start of \p BB is free of stores.
bool VolatileGlobals::isIntactOnEntry(const Instruction &Load,
                                      const BasicBlock &BB) {
  const GlobalVariable *G = getLoadedGlobal(&Load);
  SmallSetVector<const BasicBlock *, 8> Entered;
  Entered.insert(&BB);
  for (size_t N = 0; N != Entered.size(); ++N) {
    if (auto It = Intact.find({&Load, Entered[N]}); It != Intact.end()) {
      if (!It->second)
        return Intact[{&Load, &BB}] = false;
      continue;
    }
    for (const BasicBlock *Pred : predecessors(Entered[N])) {
      if (!Blocks.contains(Pred))
        continue;
      auto [Begin, End] = Blocks.at(Pred);
      if (Pred == Load.getParent())
        Begin = *Order.getPosition(Load);
      else
        Entered.insert(Pred);
      if (isStoredIn(G, Begin, End))
        return Intact[{&Load, &BB}] = false;
    }
  }
  for (const BasicBlock *Block : Entered)
    Intact[{&Load, Block}] = true;
  return true;
}

bool VolatileGlobals::canUseAt(Value *V, const Instruction &At) {
  const Instruction *Load = getVolatileLoad(V);
  std::optional<unsigned> End = Order.getPosition(At);
  if (!Load || !End)
    return true;
  const GlobalVariable *G = getLoadedGlobal(Load);
  const BasicBlock &BB = *At.getParent();
  if (&BB == Load->getParent())
    return !isStoredIn(G, *Order.getPosition(*Load), *End);
  return !isStoredIn(G, Blocks.at(&BB).first, *End) &&
         isIntactOnEntry(*Load, BB);
}

bool VolatileGlobals::canReplace(const Instruction &I, Value *V) {
  if (!getVolatileLoad(V))
    return true;
  SmallVector<const Use *> Uses(make_pointer_range(I.uses()));
  while (!Uses.empty()) {
    const Use &U = *Uses.pop_back_val();
    const auto *At = cast<Instruction>(U.getUser());
    if (isa<BitCastInst>(At)) {
      append_range(Uses, make_pointer_range(At->uses()));
      continue;
    }
    if (const auto *Phi = dyn_cast<PHINode>(At))
      At = Phi->getIncomingBlock(U)->getTerminator();
    if (!canUseAt(V, *At))
      return false;
  }
  return true;
}

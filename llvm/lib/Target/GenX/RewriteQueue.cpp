//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The order in which GenXRegionCollapsing visits instructions.
//
//===----------------------------------------------------------------------===//

#include "RewriteQueue.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::genx;

RewriteQueue::RewriteQueue(Function &F) {
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *BB)
      add(I, NextSerial);
}

std::optional<unsigned> RewriteQueue::getPosition(const Instruction &I) const {
  auto It = Known.find(&I);
  if (It == Known.end())
    return std::nullopt;
  return It->second.Position;
}

void RewriteQueue::add(Instruction &I, unsigned Position) {
  Known[&I] = {Position, NextSerial++, {}};
}

void RewriteQueue::push(Instruction &I) {
  auto It = Known.find(&I);
  if (It == Known.end())
    return;
  State &S = It->second;
  auto PushFor = [&](Phase P) {
    if (!std::exchange(S.IsQueued[P], true))
      Visits.emplace(P, P == BitCasts ? ~S.Position : S.Position, S.Serial, &I);
  };
  PushFor(Simplify);
  if (isa<BitCastInst>(I))
    PushFor(BitCasts);
  if (isa<CallInst>(I)) {
    PushFor(Writes);
    PushFor(Reads);
  }
}

std::optional<std::pair<Instruction *, Phase>> RewriteQueue::pop() {
  while (!Visits.empty()) {
    auto [P, Position, Serial, I] = Visits.top();
    Visits.pop();
    auto It = Known.find(I);
    if (It == Known.end() || It->second.Serial != Serial)
      continue;
    It->second.IsQueued[P] = false;
    return std::pair(I, P);
  }
  return std::nullopt;
}

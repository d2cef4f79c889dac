//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes an emitted coroutine ready for the passes of LLVM that split it.
//
//===----------------------------------------------------------------------===//

#include "Coroutines.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Coroutines/CoroInstr.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace cir;
using namespace llvm;

bool lowering::hasCoroutineToken(Intrinsic::ID id) {
  return is_contained({Intrinsic::coro_id, Intrinsic::coro_alloc,
                       Intrinsic::coro_begin, Intrinsic::coro_free,
                       Intrinsic::coro_save, Intrinsic::coro_suspend,
                       Intrinsic::coro_end},
                      id);
}

/// Returns the nearest call of type \p T that dominates \p from, or null.
template <typename T>
static T *findAbove(Instruction &from, const DominatorTree &dominators) {
  for (DomTreeNode *node = dominators.getNode(from.getParent()); node;
       node = node->getIDom())
    for (Instruction &candidate : reverse(*node->getBlock()))
      if (isa<T>(candidate) && dominators.dominates(&candidate, &from))
        return cast<T>(&candidate);
  return nullptr;
}

static bool linkTokens(Function &function, const DominatorTree &dominators) {
  SmallVector<Instruction *, 1> ids, begins;
  for (Instruction &instruction : instructions(function))
    if (isa<CoroIdInst, CoroBeginInst>(instruction))
      (isa<CoroIdInst>(instruction) ? ids : begins).push_back(&instruction);
  if (ids.size() != 1 || begins.size() != 1 ||
      !isa<AllocaInst>(ids[0]->getOperand(1)->stripPointerCasts()))
    return false;
  for (Instruction &user : make_early_inc_range(instructions(function))) {
    if (isa<CoroAllocInst, CoroBeginInst, CoroFreeInst>(user)) {
      if (!dominators.dominates(ids[0], &user))
        return false;
      user.setOperand(0, ids[0]);
    } else if (isa<CoroSuspendInst>(user)) {
      auto *save = findAbove<CoroSaveInst>(user, dominators);
      if (!save || !dominators.dominates(begins[0], save))
        return false;
      user.setOperand(0, save);
    } else if (isa<CoroFrameInst>(user)) {
      if (!dominators.dominates(begins[0], &user))
        return false;
      user.replaceAllUsesWith(begins[0]);
      user.eraseFromParent();
    }
  }
  return true;
}

/// LLVM puts a slot in the frame if a suspension lies between any two of its
/// uses. But the slots that say where a cleanup goes on are read after the
/// frame is freed.
static void promoteSlots(Function &function, DominatorTree &dominators) {
  SmallVector<AllocaInst *> slots;
  for (Instruction &instruction : function.getEntryBlock())
    if (auto *slot = dyn_cast<AllocaInst>(&instruction);
        slot && isAllocaPromotable(slot) && findDVRDeclares(slot).empty())
      slots.push_back(slot);
  PromoteMemToReg(slots, dominators);
}

/// The first call may outlive the frame, so what it uses at its end is its own.
static void keepOutOfFrame(CoroEndInst &end) {
  MDNode *mark = MDNode::get(end.getContext(), {});
  for (BasicBlock *block : depth_first(end.getParent()))
    for (Instruction &user : *block)
      for (Value *operand : user.operands())
        if (operand->getType()->isPointerTy())
          if (auto *slot = dyn_cast<AllocaInst>(
                  getUnderlyingObject(operand, /*MaxLookup=*/0)))
            slot->setMetadata(LLVMContext::MD_coro_outside_frame, mark);
}

bool lowering::completeCoroutine(Function &function) {
  DominatorTree dominators(function);
  if (!linkTokens(function, dominators))
    return false;
  promoteSlots(function, dominators);
  for (Instruction &instruction : instructions(function))
    if (auto *end = dyn_cast<CoroEndInst>(&instruction);
        end && !end->isUnwind())
      keepOutOfFrame(*end);
  return true;
}

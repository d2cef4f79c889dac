//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The part of raising that needs LLVM's SSA construction and alias analysis. It
// moves no access to an array's element, so that a nest stays as it was
// written.
//
//===----------------------------------------------------------------------===//

#include "mlir/Conversion/LLVMToCore/LLVMToCore.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

static void promoteSlots(Function &function, DominatorTree &dominance) {
  SmallVector<AllocaInst *> slots;
  // A slot that only a promoted pointer led to can follow it.
  do {
    slots.clear();
    for (Instruction &instruction : function.getEntryBlock())
      if (auto *slot = dyn_cast<AllocaInst>(&instruction);
          slot && isAllocaPromotable(slot))
        slots.push_back(slot);
    PromoteMemToReg(slots, dominance);
  } while (!slots.empty());
}

/// Returns whether \p load may give a bound, a stride or an array's address,
/// and none of \p writes changes that.
static bool readsSetting(LoadInst &load, ArrayRef<Instruction *> writes,
                         AAResults &aliases) {
  const Value *object =
      load.getPointerOperand()->stripInBoundsConstantOffsets();
  return load.isSimple() && load.getType()->isIntOrPtrTy() &&
         !isa<GetElementPtrInst>(object) &&
         none_of(writes, [&](Instruction *write) {
           return isModSet(
               aliases.getModRefInfo(write, MemoryLocation::get(&load)));
         });
}

static void hoistInvariants(Loop &loop, AAResults &aliases) {
  // Each candidate is compared with each write.
  constexpr size_t maxWrites = 256;
  BasicBlock *before = loop.getLoopPreheader();
  SmallVector<Instruction *> writes;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block)
      if (instruction.mayWriteToMemory())
        writes.push_back(&instruction);
  if (!before || writes.size() > maxWrites)
    return;

  for (BasicBlock *block : loop.blocks()) {
    bool alwaysRuns = block == loop.getHeader();
    for (Instruction &instruction : make_early_inc_range(*block)) {
      auto *load = dyn_cast<LoadInst>(&instruction);
      bool isCandidate =
          load ||
          (isa<BinaryOperator, CastInst, GetElementPtrInst>(instruction) &&
           instruction.getType()->isIntOrPtrTy());
      if (isCandidate && loop.hasLoopInvariantOperands(&instruction) &&
          (alwaysRuns || isSafeToSpeculativelyExecute(&instruction)) &&
          (!load || readsSetting(*load, writes, aliases))) {
        instruction.dropUBImplyingAttrsAndMetadata({LLVMContext::MD_tbaa});
        instruction.moveBefore(before->getTerminator()->getIterator());
      } else if (instruction.mayHaveSideEffects()) {
        alwaysRuns = false;
      }
    }
  }
}

/// MLIR deletes a loop that has no effect, even if it never ends. Gives one to
/// such a loop, unless the language lets it be deleted.
static void markIfIdle(Loop &loop) {
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block)
      if (isa<StoreInst>(instruction) ||
          (isa<CallBase>(instruction) && !isa<IntrinsicInst>(instruction)))
        return;
  if (isMustProgress(&loop))
    return;
  SmallVector<BasicBlock *> latches;
  loop.getLoopLatches(latches);
  for (BasicBlock *latch : latches)
    IRBuilder<>(latch->getTerminator())
        .CreateIntrinsic(Intrinsic::sideeffect, {});
}

void mlir::core::promoteScalars(llvm::Module &module) {
  TargetLibraryInfoImpl libraries(module.getTargetTriple());
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    EliminateUnreachableBlocks(function);
    DominatorTree dominance(function);
    promoteSlots(function, dominance);

    TargetLibraryInfo library(libraries, &function);
    AssumptionCache assumptions(function);
    BasicAAResult byObject(module.getDataLayout(), function, library,
                           assumptions, &dominance);
    TypeBasedAAResult byType(/*UsingTypeSanitizer=*/false);
    AAResults aliases(library);
    aliases.addAAResult(byObject);
    aliases.addAAResult(byType);
    LoopInfo loops(dominance);
    SmallVector<Loop *> outerFirst = loops.getLoopsInPreorder();
    for (Loop *loop : reverse(outerFirst))
      hoistInvariants(*loop, aliases);
    for (Loop *loop : outerFirst)
      markIfIdle(*loop);
  }
}

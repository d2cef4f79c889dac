//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The passes that give up a function's structure: cir-flatten-cfg, cir-goto-
// solver and cir-hoist-allocas.
//
//===----------------------------------------------------------------------===//

#include "FlatControlFlow.h"
#include "ScopeExits.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "clang/CIR/Transforms/Passes.h"
#include "llvm/ADT/DepthFirstIterator.h"

namespace cir {
#define GEN_PASS_DEF_CIRFLATTENCFG
#define GEN_PASS_DEF_GOTOSOLVER
#define GEN_PASS_DEF_HOISTALLOCAS
#include "clang/CIR/Transforms/Passes.h.inc"
} // namespace cir

using namespace cir;
using llvm::LogicalResult;
using mlir::Operation;

/// Returns the labels whose address is taken in \p root, or in a global.
static LabelSet findTakenLabels(Operation *root) {
  LabelSet taken;
  root->walk([&](Operation *op) { collectTakenLabels(op, taken); });
  if (auto module = root->getParentOfType<mlir::ModuleOp>())
    for (GlobalOp global : module.getOps<GlobalOp>())
      collectTakenLabels(global, taken);
  return taken;
}

/// Several of MLIR's passes cannot cope with blocks that nothing reaches. A
/// label in one is never jumped to, but its address is used, so it moves.
static void eraseDeadBlocks(FuncOp function) {
  llvm::df_iterator_default_set<mlir::Block *> reached;
  for (mlir::Block *block : llvm::depth_first_ext(&function.front(), reached))
    (void)block;
  for (mlir::Block &block : llvm::make_early_inc_range(function)) {
    if (reached.contains(&block))
      continue;
    for (LabelOp label : llvm::make_early_inc_range(block.getOps<LabelOp>()))
      label->moveBefore(&function.front().front());
    block.dropAllDefinedValueUses();
    block.erase();
  }
}

/// Flattens each function in \p root that \p isWanted.
static LogicalResult flatten(Operation *root,
                             llvm::function_ref<bool(FuncOp)> isWanted) {
  LabelSet taken = findTakenLabels(root);
  auto flattenFunction = [&](FuncOp function) {
    if (function.empty() || !isWanted(function))
      return mlir::WalkResult::skip();
    if (failed(lowerScopeExits(function.getBody())))
      return mlir::WalkResult::interrupt();
    inlineRegions(function);
    solveGotos(function, taken);
    if (failed(repairDominance(function)))
      return mlir::WalkResult::interrupt();
    eraseDeadBlocks(function);
    return mlir::WalkResult::skip();
  };
  return llvm::failure(
      root->walk<mlir::WalkOrder::PreOrder>(flattenFunction).wasInterrupted());
}

static bool hasLabels(FuncOp function) {
  return function.walk([](LabelOp) { return mlir::WalkResult::interrupt(); })
      .wasInterrupted();
}

static void hoistAllocas(FuncOp function) {
  if (function.empty())
    return;
  mlir::Block &entry = function.front();
  Operation *firstStatement =
      &*llvm::find_if_not(entry, llvm::IsaPred<AllocaOp>);
  llvm::SmallVector<AllocaOp> slots;
  function.walk([&](AllocaOp slot) {
    if (!slot.getDynAllocSize() && slot->getBlock() != &entry)
      slots.push_back(slot);
  });
  for (AllocaOp slot : slots) {
    slot.removeScopedAttr();
    // In a loop, the one slot is now initialised again and again.
    slot.removeConstantAttr();
    slot->moveBefore(firstStatement);
  }
}

namespace {
struct FlattenCFGPass : impl::CIRFlattenCFGBase<FlattenCFGPass> {
  void runOnOperation() override {
    if (failed(flatten(getOperation(), [](FuncOp) { return true; })))
      signalPassFailure();
  }
};

struct GotoSolverPass : impl::GotoSolverBase<GotoSolverPass> {
  void runOnOperation() override {
    if (failed(flatten(getOperation(), hasLabels)))
      signalPassFailure();
  }
};

struct HoistAllocasPass : impl::HoistAllocasBase<HoistAllocasPass> {
  void runOnOperation() override { getOperation()->walk(hoistAllocas); }
};
} // namespace

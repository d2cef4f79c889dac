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
#include "clang/CIR/Transforms/Passes.h"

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

/// Flattens each function in \p root that \p isWanted.
static LogicalResult flatten(Operation *root,
                             llvm::function_ref<bool(FuncOp)> isWanted) {
  LabelSet taken = findTakenLabels(root);
  auto flattenFunction = [&](FuncOp function) {
    if (!isWanted(function))
      return mlir::WalkResult::skip();
    if (failed(lowerScopeExits(function.getBody())))
      return mlir::WalkResult::interrupt();
    inlineRegions(function);
    solveGotos(function, taken);
    return failed(repairDominance(function)) ? mlir::WalkResult::interrupt()
                                             : mlir::WalkResult::skip();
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

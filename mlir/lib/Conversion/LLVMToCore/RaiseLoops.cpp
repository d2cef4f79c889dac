//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds the longest runs of loops that can be affine.
//
// MLIR's passes move nests past each other, and past ops that they do not know.
// So two runs never share a function, and neighbours are tested together.
//
//===----------------------------------------------------------------------===//

#include "AffinePlan.h"
#include "Raise.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace mlir::core;

namespace {
class RunFinder {
public:
  RunFinder(SymbolTable &symbols, Remarks remarks)
      : symbols(symbols), remarks(remarks) {}
  void visit(Operation *parent);

  SmallVector<Run> runs;

private:
  void visit(Block &block);
  void reportMissed(Operation *loop, const AffinePlan &plan) const;

  SymbolTable &symbols;
  Remarks remarks;
};
} // namespace

void RunFinder::reportMissed(Operation *loop, const AffinePlan &plan) const {
  if (!remarks.missed)
    return;
  InFlightDiagnostic remark = emitRemark(loop->getLoc()) << missedRemark;
  if (plan.culprit != loop && isa<scf::WhileOp>(plan.culprit))
    remark << "in a loop inside it, ";
  remark << plan.reason;
  if (plan.culprit != loop)
    remark.attachNote(plan.culprit->getLoc()) << "that is here";
}

void RunFinder::visit(Block &block) {
  // Each longer run is planned from its start.
  constexpr unsigned maxNests = 32;
  unsigned numNests = 0;
  for (Operation &op : block) {
    if (!isa<scf::WhileOp>(op)) {
      size_t numRuns = runs.size();
      visit(&op);
      if (runs.size() != numRuns)
        numNests = 0;
    } else if (numNests > 0 && numNests < maxNests &&
               AffinePlan({runs.back().first, &op}, symbols)) {
      runs.back().last = &op;
      ++numNests;
    } else if (AffinePlan plan({&op, &op}, symbols); plan) {
      runs.push_back({&op, &op});
      numNests = 1;
    } else {
      reportMissed(&op, plan);
      visit(&op);
      numNests = 0;
    }
  }
}

void RunFinder::visit(Operation *parent) {
  for (Region &region : parent->getRegions())
    for (Block &block : region)
      visit(block);
}

static void reportPassed(const AffinePlan &plan) {
  StringRef condition;
  if (plan.needsTest())
    condition = plan.subscripts.conditions.empty()
                    ? ", after a test that its arrays do not overlap"
                : plan.overlaps.empty()
                    ? ", after a test of its bounds"
                    : ", after a test of its bounds and that its arrays do not "
                      "overlap";
  for (Operation &op : plan.subscripts.run.getOps())
    op.walk<WalkOrder::PreOrder>([&](scf::WhileOp loop) {
      emitRemark(loop.getLoc()) << passedRemark << condition;
    });
}

void core::raiseLoops(FunctionOpInterface function, SymbolTable &symbols,
                      Remarks remarks) {
  RunFinder finder(symbols, remarks);
  finder.visit(function);
  bool staysInPlace = finder.runs.size() == 1 && isa<func::FuncOp>(function) &&
                      function.getFunctionBody().hasOneBlock() &&
                      finder.runs[0].first->getParentOp() == function;
  if (remarks.passed)
    for (Run run : finder.runs)
      reportPassed(AffinePlan(run, symbols));
  // Building a run changes what the later ones read, so the last goes first.
  for (Run run : llvm::reverse(finder.runs)) {
    AffinePlan plan(run, symbols);
    assert(plan && "a run was changed by one after it");
    buildAffine(plan, staysInPlace, symbols);
  }
}

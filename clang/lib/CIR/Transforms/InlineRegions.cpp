//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Replaces each statement by its blocks and the branches between them. The work
// goes from the outside in, so that every op and block moves once.
//
//===----------------------------------------------------------------------===//

#include "FlatControlFlow.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace cir;
using mlir::Block;
using mlir::Operation;
using mlir::Region;
using mlir::Value;

namespace {
struct Case {
  CaseOpKind kind;
  mlir::ArrayAttr values;
  Block *entry;
};

/// Where the terminators of a region go.
struct Targets {
  Block *onYield = nullptr;
  Block *onBreak = nullptr;
  Block *onContinue = nullptr;
  /// Where `cir.condition` goes if it holds.
  Block *loopBody = nullptr;
  /// The cases found so far, of the innermost switch.
  llvm::SmallVectorImpl<Case> *cases = nullptr;
};

class RegionInliner {
public:
  explicit RegionInliner(mlir::MLIRContext *context) : rewriter(context) {}

  /// Flattens the blocks from \p begin to \p end, which are the function's.
  void flattenBlocks(Region::iterator begin, Region::iterator end,
                     const Targets &targets);

private:
  void flattenBlock(Block *block, const Targets &targets);
  void lowerTerminator(Operation *end, const Targets &targets);
  Block *inlineRegion(Region &region, Block *next, const Targets &targets);
  void flattenStatement(Operation *op, Block *next, Targets targets);
  void flattenLoop(Operation *op, Block *next, Targets targets);
  void flattenSwitch(SwitchOp op, Block *next, Targets targets);
  Block *testRange(SwitchOp op, const Case &range, Block *otherwise);

  mlir::IRRewriter rewriter;
};
} // namespace

void RegionInliner::lowerTerminator(Operation *end, const Targets &targets) {
  rewriter.setInsertionPoint(end);
  Operation *branch;
  if (auto test = mlir::dyn_cast<ConditionOp>(end))
    branch = BrCondOp::create(rewriter, end->getLoc(), test.getCondition(),
                              targets.loopBody, targets.onBreak);
  else if (Block *destination = mlir::isa<YieldOp>(end)   ? targets.onYield
                                : mlir::isa<BreakOp>(end) ? targets.onBreak
                                : mlir::isa<ContinueOp>(end)
                                    ? targets.onContinue
                                    : nullptr)
    branch =
        BrOp::create(rewriter, end->getLoc(), destination, end->getOperands());
  else
    return;
  branch->setDiscardableAttrs(end->getDiscardableAttrDictionary());
  end->erase();
}

/// Moves \p region in front of \p next, and returns the block to enter it by.
Block *RegionInliner::inlineRegion(Region &region, Block *next,
                                   const Targets &targets) {
  if (region.empty())
    return next;
  Block *entry = &region.front();
  rewriter.inlineRegionBefore(region, next);
  flattenBlocks(entry->getIterator(), next->getIterator(), targets);
  return entry;
}

void RegionInliner::flattenLoop(Operation *op, Block *next, Targets targets) {
  Loop loop(op);
  Block *entry = &loop.getEntry().front(), *test = &loop.getCond().front();
  Block *last = next->getPrevNode();
  targets.onBreak = next;
  targets.onContinue = loop.getStep() ? &loop.getStep()->front() : test;
  targets.loopBody = &loop.getBody().front();
  auto regions = llvm::to_vector(llvm::make_pointer_range(op->getRegions()));
  // Upstream puts the test of a `do` loop before its body.
  if (followsUpstream(op->getContext()) && mlir::isa<DoWhileOp>(op))
    std::swap(regions[0], regions[1]);
  for (Region *region : regions) {
    targets.onYield = region == loop.getStep() ? test : targets.onContinue;
    inlineRegion(*region, next, targets);
  }
  // LLVM looks for a loop's hints on its back edges.
  if (mlir::Attribute hints =
          op->getDiscardableAttr(CIRDialect::metadataAttrName))
    for (Operation *backEdge : entry->getUsers())
      backEdge->setDiscardableAttr(CIRDialect::metadataAttrName, hints);
  rewriter.setInsertionPointToEnd(last);
  BrOp::create(rewriter, op->getLoc(), entry);
}

/// Returns a new block that goes to \p range if it matches.
Block *RegionInliner::testRange(SwitchOp op, const Case &range,
                                Block *otherwise) {
  assert(range.kind == CaseOpKind::Range && range.values.size() == 2 &&
         "a range has two bounds");
  Block *block = rewriter.createBlock(op->getBlock()->getNextNode());
  auto compare = [&](CmpOpKind kind, mlir::Attribute bound) -> Value {
    Value constant = ConstantOp::create(rewriter, op.getLoc(),
                                        mlir::cast<mlir::TypedAttr>(bound));
    return CmpOp::create(rewriter, op.getLoc(), kind, op.getCondition(),
                         constant);
  };
  Value above = compare(CmpOpKind::ge, range.values[0]);
  Value below = compare(CmpOpKind::le, range.values[1]);
  BrCondOp::create(rewriter, op.getLoc(),
                   AndOp::create(rewriter, op.getLoc(), above, below),
                   range.entry, otherwise);
  return block;
}

void RegionInliner::flattenSwitch(SwitchOp op, Block *next, Targets targets) {
  llvm::SmallVector<Case> cases;
  targets.onBreak = next;
  targets.cases = &cases;
  inlineRegion(op.getBody(), next, targets);

  Block *otherwise = next;
  llvm::SmallVector<mlir::Attribute> values;
  llvm::SmallVector<Block *> destinations;
  for (const Case &label : cases) {
    if (label.kind == CaseOpKind::Default) {
      otherwise = label.entry;
    } else if (label.kind != CaseOpKind::Range) {
      llvm::append_range(values, label.values);
      destinations.resize(values.size(), label.entry);
    }
  }
  for (const Case &label : llvm::reverse(cases))
    if (label.kind == CaseOpKind::Range)
      otherwise = testRange(op, label, otherwise);

  rewriter.setInsertionPointAfter(op);
  if (cases.empty() && followsUpstream(op.getContext())) {
    BrOp::create(rewriter, op.getLoc(), next);
    return;
  }
  llvm::SmallVector<mlir::ValueRange> noOperands(values.size());
  SwitchFlatOp::create(rewriter, op.getLoc(), op.getCondition(),
                       mlir::ValueRange(), noOperands,
                       rewriter.getArrayAttr(values), otherwise, destinations);
}

/// Replaces \p op, which ends its block, by branches that lead to \p next.
void RegionInliner::flattenStatement(Operation *op, Block *next,
                                     Targets targets) {
  assert(op == &op->getBlock()->back() && "the block was split after the op");
  targets.onYield = next;
  for (Value result : op->getResults())
    result.replaceAllUsesWith(
        next->addArgument(result.getType(), op->getLoc()));

  if (Loop::isLoop(op)) {
    flattenLoop(op, next, targets);
  } else if (auto choice = mlir::dyn_cast<SwitchOp>(op)) {
    flattenSwitch(choice, next, targets);
  } else if (mlir::isa<IfOp, TernaryOp>(op)) {
    Block *onTrue = inlineRegion(op->getRegion(0), next, targets);
    Block *onFalse = inlineRegion(op->getRegion(1), next, targets);
    rewriter.setInsertionPointAfter(op);
    BrCondOp::create(rewriter, op->getLoc(), op->getOperand(0), onTrue, onFalse)
        ->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  } else {
    Region &region = op->getRegion(0);
    assert((!mlir::isa<CaseOp>(op) || targets.cases) &&
           "a case is inside a switch");
    if (auto label = mlir::dyn_cast<CaseOp>(op))
      targets.cases->push_back({label.getKind(), label.getValue(),
                                region.empty() ? next : &region.front()});
    Block *entry = inlineRegion(region, next, targets);
    rewriter.setInsertionPointAfter(op);
    BrOp::create(rewriter, op->getLoc(), mlir::isa<PadOp>(op) ? next : entry);
  }
  op->erase();
}

void RegionInliner::flattenBlock(Block *block, const Targets &targets) {
  lowerTerminator(&block->back(), targets);
  // Splitting moves the tail of a block, so it is linear only from the back.
  llvm::SmallVector<Operation *> statements;
  for (Operation &op : *block)
    if (op.getNumRegions())
      statements.push_back(&op);
  for (Operation *op : llvm::reverse(statements))
    block->splitBlock(op->getNextNode());
  for (Operation *op : statements)
    flattenStatement(op, op->getBlock()->getNextNode(), targets);
}

void RegionInliner::flattenBlocks(Region::iterator begin, Region::iterator end,
                                  const Targets &targets) {
  while (begin != end)
    flattenBlock(&*begin++, targets);
}

void cir::inlineRegions(FuncOp function) {
  RegionInliner(function.getContext())
      .flattenBlocks(function.begin(), function.end(), Targets());
}

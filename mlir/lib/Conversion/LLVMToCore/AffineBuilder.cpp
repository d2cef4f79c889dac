//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Carries out an `AffinePlan`: makes the views and the test in front of the
// run, and then an affine copy of the run.
//
//===----------------------------------------------------------------------===//

#include "AffinePlan.h"
#include "Outline.h"
#include "Views.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::core;

namespace {
class AffineBuilder {
public:
  explicit AffineBuilder(AffinePlan &plan)
      : plan(plan), builder(plan.subscripts.run.first),
        loc(plan.subscripts.run.first->getLoc()) {}

  /// Returns whether the affine copy may run, or null if it always may.
  Value prepare();
  /// Copies the run to the start of \p block, and returns \p results of it.
  SmallVector<Value> copyRun(Block *block, ValueRange results);

private:
  /// Sums, with just the operands that they use.
  struct Applied {
    AffineMap map;
    SmallVector<Value> operands;
  };

  void hoist(Value value);
  Applied apply(ArrayRef<Linear> sums);
  Value evaluate(const Linear &sum);
  Value createRowLimit(const AffinePlan::Array &array, bool isEnd);
  Value createArray(Value root, const AffinePlan::Array &array);
  std::pair<Value, Value> createSpan(Value root);
  Value createTest();

  void copy(Operation *op);
  void copyBody(Block *from, Block *to, bool isAffine);
  void copyLoop(AffinePlan::Loop &loop);
  void copyIf(scf::IfOp op);
  void copyAccess(const AffinePlan::Access &access);
  SmallVector<Value> lookUp(ValueRange values) {
    return llvm::map_to_vector(
        values, [&](Value value) { return copies.lookupOrDefault(value); });
  }

  AffinePlan &plan;
  OpBuilder builder;
  Location loc;
  SmallVector<Value> counters, symbols;
  DenseMap<Value, Value> views;
  DenseMap<Operation *, const AffinePlan::Access *> accesses;
  IRMapping copies;
};
} // namespace

//===----------------------------------------------------------------------===//
// In front of the run
//===----------------------------------------------------------------------===//

void AffineBuilder::hoist(Value value) {
  const Run &run = plan.subscripts.run;
  if (!run.contains(value))
    return;
  Operation *op = value.getDefiningOp();
  for (Value operand : op->getOperands())
    hoist(operand);
  op->moveBefore(run.first);
}

AffineBuilder::Applied AffineBuilder::apply(ArrayRef<Linear> sums) {
  MLIRContext *context = builder.getContext();
  AffineMap map = AffineMap::get(
      counters.size(), symbols.size(),
      llvm::map_to_vector(
          sums, [&](const Linear &sum) { return sum.getExpr(context); }),
      context);
  SmallVector<Value> operands;
  for (auto [index, counter] : llvm::enumerate(counters))
    if (map.isFunctionOfDim(index))
      operands.push_back(counter);
  for (auto [index, symbol] : llvm::enumerate(symbols))
    if (map.isFunctionOfSymbol(index))
      operands.push_back(symbol);
  return {compressUnusedSymbols(compressUnusedDims(map)), operands};
}

/// This uses no op of `affine`, whose operands could not stand everywhere.
Value AffineBuilder::evaluate(const Linear &sum) {
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(builder, loc, value);
  };
  Value total = constant(sum.constant);
  for (auto [variable, factor] : sum.terms)
    total = builder.createOrFold<arith::AddIOp>(
        loc,
        builder.createOrFold<arith::MulIOp>(
            loc, (variable.isSymbol ? symbols : counters)[variable.index],
            constant(factor)),
        total);
  return total;
}

/// Returns the first row that the run may access, or the one after the last.
Value AffineBuilder::createRowLimit(const AffinePlan::Array &array,
                                    bool isEnd) {
  // Of the limits that differ by a constant, one is enough.
  std::map<decltype(Linear::terms), Linear> limits;
  for (const AffinePlan::Access &access : array.accesses) {
    Linear limit = isEnd ? access.context.maximize(access.subscripts[0]) + 1
                         : access.context.minimize(access.subscripts[0]);
    Linear &kept = limits.try_emplace(limit.terms, limit).first->second;
    if ((limit.constant > kept.constant) == isEnd)
      kept = limit;
  }
  Value result;
  for (const Linear &limit : llvm::make_second_range(limits)) {
    Value value = evaluate(limit);
    result = !result ? value
             : isEnd ? builder.createOrFold<arith::MaxSIOp>(loc, result, value)
                     : builder.createOrFold<arith::MinSIOp>(loc, result, value);
  }
  return result;
}

Value AffineBuilder::createArray(Value root, const AffinePlan::Array &array) {
  MemRefType type = array.type;
  Value view = createView(
      builder, loc, root,
      isViewable(type) ? type : type.clone(ArrayRef(ShapedType::kDynamic)));
  if (type.hasStaticShape())
    return view;

  // The view's own length is made up, and a pass may ask for it.
  SmallVector<OpFoldResult> sizes, strides = {builder.getIndexAttr(1)};
  Value stride = evaluate(1);
  for (const Linear &length : llvm::reverse(array.lengths)) {
    Value size = evaluate(length);
    stride = builder.createOrFold<arith::MulIOp>(loc, size, stride);
    sizes.insert(sizes.begin(), getAsOpFoldResult(size));
    strides.insert(strides.begin(), getAsOpFoldResult(stride));
  }
  sizes.insert(sizes.begin(),
               type.isDynamicDim(0)
                   ? OpFoldResult(createRowLimit(array, /*isEnd=*/true))
                   : builder.getIndexAttr(type.getDimSize(0)));
  return memref::ReinterpretCastOp::create(
      builder, loc, type, view, builder.getIndexAttr(0), sizes, strides);
}

/// Returns the addresses between which the run stays in the array at \p root.
std::pair<Value, Value> AffineBuilder::createSpan(Value root) {
  const AffinePlan::Array &array = plan.arrays[root];
  Value rowSize = evaluate(array.type.getElementTypeBitWidth() / 8);
  for (const Linear &length : array.lengths)
    rowSize =
        builder.createOrFold<arith::MulIOp>(loc, evaluate(length), rowSize);
  Value base =
      memref::ExtractAlignedPointerAsIndexOp::create(builder, loc, views[root]);
  auto getAddress = [&](bool isEnd) {
    return builder.createOrFold<arith::AddIOp>(
        loc, base,
        builder.createOrFold<arith::MulIOp>(loc, createRowLimit(array, isEnd),
                                            rowSize));
  };
  return {getAddress(false), getAddress(true)};
}

Value AffineBuilder::createTest() {
  Value test;
  auto add = [&](Value holds) {
    test = test ? arith::AndIOp::create(builder, loc, test, holds) : holds;
  };
  auto compare = [&](arith::CmpIPredicate predicate, Value lhs, Value rhs) {
    return arith::CmpIOp::create(builder, loc, predicate, lhs, rhs);
  };
  for (const Linear &condition : plan.subscripts.conditions) {
    Value sum = evaluate(condition - condition.constant);
    add(compare(arith::CmpIPredicate::sge, sum, evaluate(-condition.constant)));
  }
  DenseMap<Value, std::pair<Value, Value>> spans;
  for (auto [a, b] : plan.overlaps) {
    for (Value root : {a, b})
      if (!spans.contains(root))
        spans[root] = createSpan(root);
    Value isBelow =
        compare(arith::CmpIPredicate::sle, spans[a].second, spans[b].first);
    add(arith::OrIOp::create(
        builder, loc, isBelow,
        compare(arith::CmpIPredicate::sle, spans[b].second, spans[a].first)));
  }
  return test;
}

Value AffineBuilder::prepare() {
  Type index = builder.getIndexType();
  bool runsAhead = plan.needsTest() || !plan.branches.empty();
  for (auto [value, isSigned] : plan.subscripts.symbols) {
    hoist(value);
    // C may never get to a shift by too much, or to a variable that is not set.
    if (runsAhead && !isParameter(value))
      value = LLVM::FreezeOp::create(builder, loc, value);
    symbols.push_back(
        isSigned ? Value(arith::IndexCastOp::create(builder, loc, index, value))
                 : arith::IndexCastUIOp::create(builder, loc, index, value));
  }
  for (auto &[root, array] : plan.arrays) {
    hoist(root);
    views[root] = createArray(root, array);
    for (const AffinePlan::Access &access : array.accesses)
      accesses[access.op] = &access;
  }
  // Nor need it get to an array.
  Value test = createTest();
  return test ? LLVM::FreezeOp::create(builder, loc, test) : test;
}

//===----------------------------------------------------------------------===//
// The affine copy
//===----------------------------------------------------------------------===//

void AffineBuilder::copyAccess(const AffinePlan::Access &access) {
  auto [map, operands] = apply(access.subscripts);
  Value view = views[access.path.root];
  if (auto store = dyn_cast<LLVM::StoreOp>(access.op))
    affine::AffineStoreOp::create(builder, loc,
                                  copies.lookupOrDefault(store.getValue()),
                                  view, map, operands);
  else
    copies.map(access.op->getResult(0),
               affine::AffineLoadOp::create(builder, loc, view, map, operands));
}

void AffineBuilder::copyLoop(AffinePlan::Loop &loop) {
  scf::WhileOp op = loop.source.op;
  SmallVector<unsigned> carried = loop.source.getCarried();
  auto pick = [&](ValueRange values) {
    return llvm::map_to_vector(carried,
                               [&](unsigned index) { return values[index]; });
  };
  Applied lower = apply(loop.lower), upper = apply(loop.upper);
  auto made = affine::AffineForOp::create(
      builder, loc, lower.operands, lower.map, upper.operands, upper.map,
      std::abs(loop.source.step), lookUp(pick(op.getInits())),
      [](OpBuilder &, Location, Value, ValueRange) {});
  copies.map(pick(op.getAfterArguments()), made.getRegionIterArgs());
  copies.map(pick(op.getResults()), made.getResults());

  OpBuilder::InsertionGuard restore(builder);
  builder.setInsertionPointToStart(made.getBody());
  counters.push_back(made.getInductionVar());
  Value counter = loop.source.getCounter();
  copies.map(counter,
             arith::IndexCastOp::create(builder, loc, counter.getType(),
                                        evaluate(loop.counter)));
  for (Operation &part : op.getAfterBody()->without_terminator())
    copy(&part);
  affine::AffineYieldOp::create(builder, op.getLoc(),
                                lookUp(pick(op.getYieldOp().getOperands())));
  counters.pop_back();
}

void AffineBuilder::copyBody(Block *from, Block *to, bool isAffine) {
  OpBuilder::InsertionGuard restore(builder);
  to->clear();
  builder.setInsertionPointToStart(to);
  for (Operation &part : from->without_terminator())
    copy(&part);
  Operation *yield = from->getTerminator();
  if (isAffine)
    affine::AffineYieldOp::create(builder, yield->getLoc(),
                                  lookUp(yield->getOperands()));
  else
    builder.clone(*yield, copies);
}

void AffineBuilder::copyIf(scf::IfOp op) {
  auto facts = plan.branches.find(op);
  bool isAffine = facts != plan.branches.end(), hasElse = op.elseBlock();
  Operation *made;
  if (isAffine) {
    auto [map, operands] = apply(facts->second);
    made = affine::AffineIfOp::create(
        builder, loc, op.getResultTypes(),
        IntegerSet::get(map.getNumDims(), map.getNumSymbols(), map.getResults(),
                        SmallVector(map.getNumResults(), false)),
        operands, hasElse);
  } else {
    made =
        scf::IfOp::create(builder, loc, op.getResultTypes(),
                          copies.lookupOrDefault(op.getCondition()), hasElse);
  }
  for (auto [from, to] : llvm::zip(op->getRegions(), made->getRegions()))
    if (!from.empty())
      copyBody(&from.front(), &to.front(), isAffine);
  copies.map(op.getResults(), made->getResults());
}

void AffineBuilder::copy(Operation *op) {
  loc = op->getLoc();
  if (auto loop = plan.loops.find(op); loop != plan.loops.end())
    copyLoop(loop->second);
  else if (auto branch = dyn_cast<scf::IfOp>(op))
    copyIf(branch);
  else if (const AffinePlan::Access *access = accesses.lookup(op))
    copyAccess(*access);
  else
    builder.clone(*op, copies);
}

SmallVector<Value> AffineBuilder::copyRun(Block *block, ValueRange results) {
  builder.setInsertionPointToStart(block);
  for (Operation &op : plan.subscripts.run.getOps())
    copy(&op);
  return lookUp(results);
}

//===----------------------------------------------------------------------===//
// The choice between the two
//===----------------------------------------------------------------------===//

/// Makes the arms of \p choice blocks of its function. MLIR's passes look for
/// nests only there.
static void flatten(scf::IfOp choice) {
  IRRewriter rewriter(choice);
  Location loc = choice.getLoc();
  Block *then = choice.thenBlock(), *otherwise = choice.elseBlock();
  Block *after = choice->getBlock()->splitBlock(choice->getNextNode());
  cf::CondBranchOp::create(rewriter, loc, choice.getCondition(), then,
                           otherwise);
  for (Block *arm : {then, otherwise}) {
    Operation *yield = arm->getTerminator();
    rewriter.setInsertionPoint(yield);
    rewriter.replaceOpWithNewOp<cf::BranchOp>(yield, after,
                                              yield->getOperands());
    arm->moveBefore(after);
  }
  for (Value result : choice.getResults())
    result.replaceAllUsesWith(after->addArgument(result.getType(), loc));
  choice.erase();
}

void core::buildAffine(AffinePlan &plan, bool staysInPlace,
                       SymbolTable &symbols) {
  const Run &run = plan.subscripts.run;
  Location loc = run.first->getLoc();
  AffineBuilder affine(plan);
  Value test = affine.prepare();

  SmallVector<Value> results;
  SmallVector<std::pair<OpOperand *, unsigned>> laterUses;
  for (Operation &op : run.getOps())
    for (Value result : op.getResults())
      for (OpOperand &use : result.getUses()) {
        if (run.contains(use.getOwner()))
          continue;
        if (results.empty() || results.back() != result)
          results.push_back(result);
        laterUses.emplace_back(&use, results.size() - 1);
      }

  IRRewriter rewriter(run.first);
  auto choice = scf::IfOp::create(
      rewriter, loc, ValueRange(results).getTypes(),
      test ? test : arith::ConstantIntOp::create(rewriter, loc, 1, /*width=*/1),
      /*addThenBlock=*/true, /*addElseBlock=*/true);
  Block *fast = choice.thenBlock(), *general = choice.elseBlock();
  SmallVector<Value> copied = affine.copyRun(fast, results);
  general->getOperations().splice(general->end(),
                                  choice->getBlock()->getOperations(),
                                  run.getOps().begin(), run.getOps().end());
  for (auto [use, index] : laterUses)
    use->set(choice.getResult(index));
  for (Block *arm : {fast, general}) {
    rewriter.setInsertionPointToEnd(arm);
    scf::YieldOp::create(rewriter, loc, arm == fast ? copied : results);
  }

  if (test)
    outline(*general, ".general", symbols);
  if (!staysInPlace)
    outline(*fast, ".affine", symbols);
  if (!test) {
    Operation *yield = fast->getTerminator();
    rewriter.inlineBlockBefore(fast, choice);
    rewriter.replaceOp(choice, yield->getOperands());
    yield->erase();
  } else if (staysInPlace) {
    flatten(choice);
  }
}

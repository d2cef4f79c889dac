//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds a loop's counter, step and bound.
//
//===----------------------------------------------------------------------===//

#include "CountedLoop.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::core;
using arith::CmpIPredicate;

/// Returns the predicate that holds of the operands in the other order.
static CmpIPredicate mirror(CmpIPredicate predicate) {
  for (auto [a, b] : {std::pair(CmpIPredicate::slt, CmpIPredicate::sgt),
                      std::pair(CmpIPredicate::sle, CmpIPredicate::sge),
                      std::pair(CmpIPredicate::ult, CmpIPredicate::ugt),
                      std::pair(CmpIPredicate::ule, CmpIPredicate::uge)})
    if (predicate == a || predicate == b)
      return predicate == a ? b : a;
  return predicate;
}

static bool isSigned(CmpIPredicate predicate) {
  return llvm::is_contained({CmpIPredicate::slt, CmpIPredicate::sle,
                             CmpIPredicate::sgt, CmpIPredicate::sge},
                            predicate);
}

/// Sets the step of \p loop, and returns whether that is a small constant.
static bool findStep(CountedLoop &loop) {
  Operation *next = loop.op.getYieldOp().getOperand(loop.index).getDefiningOp();
  // C adds to a narrow counter in a wider type.
  bool isWidened = isa_and_present<arith::TruncIOp>(next);
  if (isWidened)
    next = next->getOperand(0).getDefiningOp();
  if (!isa_and_present<arith::AddIOp, arith::SubIOp>(next))
    return false;
  Value counter = next->getOperand(0), amount = next->getOperand(1);
  if (isa<arith::AddIOp>(next) && matchPattern(counter, m_Constant()))
    std::swap(counter, amount);
  if (Operation *cast = counter.getDefiningOp();
      isWidened && isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(cast))
    counter = cast->getOperand(0);
  APInt step;
  if (counter != loop.getCounter() ||
      !matchPattern(amount, m_ConstantInt(&step)) || !step.isSignedIntN(24) ||
      step.isZero())
    return false;
  loop.step = step.getSExtValue() * (isa<arith::AddIOp>(next) ? 1 : -1);
  loop.hasNoSignedWrap =
      !isWidened &&
      cast<arith::ArithIntegerOverflowFlagsInterface>(next).hasNoSignedWrap();
  return true;
}

static bool stepsTowardsBound(const CountedLoop &loop) {
  if (loop.predicate == CmpIPredicate::ne)
    return std::abs(loop.step) == 1;
  return llvm::is_contained({CmpIPredicate::slt, CmpIPredicate::sle,
                             CmpIPredicate::ult, CmpIPredicate::ule},
                            loop.step > 0 ? loop.predicate
                                          : mirror(loop.predicate));
}

std::optional<CountedLoop> CountedLoop::match(scf::WhileOp op,
                                              StringRef &reason) {
  scf::ConditionOp test = op.getConditionOp();
  if (!llvm::equal(test.getArgs(), op.getBeforeArguments()) ||
      llvm::hasSingleElement(*op.getAfterBody())) {
    reason = "it has an early exit, tests at its end, or steps in its test";
    return std::nullopt;
  }
  auto compare = test.getCondition().getDefiningOp<arith::CmpIOp>();
  reason = "its condition is not one comparison of a counter with a bound";
  if (!compare)
    return std::nullopt;
  for (unsigned side : {0, 1}) {
    CountedLoop loop = {op};
    loop.tested = compare->getOperand(side);
    loop.bound = compare->getOperand(!side);
    loop.predicate =
        side ? mirror(compare.getPredicate()) : compare.getPredicate();
    Operation *cast = loop.tested.getDefiningOp();
    APInt lead;
    if (auto sum = dyn_cast_if_present<arith::AddIOp>(cast);
        sum && sum.hasNoSignedWrap() && isSigned(loop.predicate) &&
        matchPattern(sum.getRhs(), m_ConstantInt(&lead)) &&
        lead.isSignedIntN(24))
      loop.lead = lead.getSExtValue();
    auto counter = dyn_cast<BlockArgument>(
        loop.lead || isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(cast)
            ? cast->getOperand(0)
            : loop.tested);
    if (!counter || counter.getOwner() != op.getBeforeBody())
      continue;
    loop.index = counter.getArgNumber();
    if (!findStep(loop) || !stepsTowardsBound(loop)) {
      reason = "its counter does not move towards its bound by a constant";
      continue;
    }
    if (!llvm::all_of(op.getBeforeBody()->without_terminator(),
                      [](Operation &part) { return isPure(&part); })) {
      reason = "its bound may change while it runs";
      continue;
    }
    return loop;
  }
  return std::nullopt;
}

bool CountedLoop::ends() const {
  return hasNoSignedWrap ||
         (std::abs(step) == 1 && isa<BlockArgument>(tested) &&
          llvm::is_contained(
              {CmpIPredicate::ult, CmpIPredicate::ugt, CmpIPredicate::ne},
              predicate));
}

SmallVector<unsigned> CountedLoop::getCarried() {
  SmallVector<unsigned> carried;
  for (OpResult result : op.getResults())
    if (result.getResultNumber() != index || !result.use_empty())
      carried.push_back(result.getResultNumber());
  return carried;
}

void core::raiseToFor(scf::WhileOp op) {
  StringRef reason;
  std::optional<CountedLoop> loop = CountedLoop::match(op, reason);
  if (!loop || !isa<BlockArgument>(loop->tested) || !loop->hasFixedBound())
    return;
  bool isUnsigned = loop->predicate == CmpIPredicate::ult;
  if ((!isUnsigned && loop->predicate != CmpIPredicate::slt) ||
      (loop->step != 1 && (isUnsigned || !loop->hasNoSignedWrap)))
    return;

  OpBuilder builder(op);
  Location loc = op.getLoc();
  SmallVector<unsigned> carried = loop->getCarried();
  auto pick = [&](ValueRange values) {
    return llvm::map_to_vector(carried,
                               [&](unsigned index) { return values[index]; });
  };
  Value step = arith::ConstantIntOp::create(builder, loc, loop->bound.getType(),
                                            loop->step);
  auto made = scf::ForOp::create(
      builder, loc, loop->getStart(), loop->bound, step, pick(op.getInits()),
      [](OpBuilder &, Location, Value, ValueRange) {}, isUnsigned);
  loop->getCounter().replaceAllUsesWith(made.getInductionVar());
  for (auto [position, index] : llvm::enumerate(carried)) {
    op.getAfterArguments()[index].replaceAllUsesWith(
        made.getRegionIterArg(position));
    op.getResult(index).replaceAllUsesWith(made.getResult(position));
  }
  op.getYieldOp()->setOperands(pick(op.getYieldOp().getOperands()));
  made.getBody()->getOperations().splice(made.getBody()->end(),
                                         op.getAfterBody()->getOperations());
  op.erase();
}

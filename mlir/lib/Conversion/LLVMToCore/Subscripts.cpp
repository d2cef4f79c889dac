//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A 64-bit symbol that a proof or a test depends on is tested to be within
// `Linear::maxSymbol`, so that the tests themselves cannot overflow.
//
//===----------------------------------------------------------------------===//

#include "Subscripts.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::core;

static unsigned getWidth(Value value) {
  return value.getType().getIntOrFloatBitWidth();
}

static bool hasNoSignedWrap(Operation *op) {
  auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  return flags && flags.hasNoSignedWrap();
}

/// Returns the least and the greatest number of a width, or else \p limit.
static std::pair<int64_t, int64_t> getRange(unsigned width, bool isSigned,
                                            int64_t limit) {
  if (width > 32)
    return {isSigned ? -limit : 0, limit};
  if (isSigned)
    return {llvm::minIntN(width), llvm::maxIntN(width)};
  return {0, llvm::maxUIntN(width)};
}

bool Run::contains(Operation *op) const {
  op = first->getBlock()->findAncestorOpInBlock(*op);
  return op && !op->isBeforeInBlock(first) && !last->isBeforeInBlock(op);
}

bool Run::contains(Value value) const {
  Operation *op = value.getDefiningOp();
  return contains(op ? op : value.getParentBlock()->getParentOp());
}

bool Subscripts::isFixed(Value value) {
  if (!run.contains(value))
    return true;
  if (auto known = fixed.find(value); known != fixed.end())
    return known->second;
  Operation *op = value.getDefiningOp();
  bool result =
      op && op->getNumRegions() == 0 && isPure(op) &&
      llvm::all_of(op->getOperands(), [&](Value v) { return isFixed(v); });
  return fixed[value] = result;
}

void Subscripts::bind(Value counter, Linear value, bool isSigned) {
  counters[counter] = {std::move(value), isSigned};
}

//===----------------------------------------------------------------------===//
// Conditions
//===----------------------------------------------------------------------===//

std::optional<int64_t> Subscripts::getLowest(const Linear &value) {
  Linear lowest = value.isKnown() ? value.constant : Linear::getUnknown();
  for (auto [variable, factor] : value.terms) {
    auto [symbol, isSigned] = symbols[variable.index];
    auto [least, most] =
        getRange(getWidth(symbol), isSigned, Linear::maxSymbol);
    lowest = lowest + Linear(factor > 0 ? least : most) * factor;
  }
  return lowest.isKnown() ? std::optional(lowest.constant) : std::nullopt;
}

void Subscripts::addCondition(const Linear &value) {
  auto *same = llvm::find_if(conditions, [&](const Linear &condition) {
    return condition.terms == value.terms;
  });
  if (same == conditions.end())
    conditions.push_back(value);
  else
    same->constant = std::min(same->constant, value.constant);
}

/// Calls \p visit with the conditions that keep the wide symbols of \p value
/// within the range that `getLowest` gives them.
static void forEachLimit(const Linear &value,
                         ArrayRef<Subscripts::Symbol> symbols,
                         function_ref<void(const Linear &)> visit) {
  for (Linear::Variable variable : llvm::make_first_range(value.terms))
    if (getWidth(symbols[variable.index].first) > 32)
      for (int64_t sign : {1, -1})
        visit(Linear(variable) * sign + Linear::maxSymbol);
}

bool Subscripts::isProven(const Linear &value, const Context &context) {
  auto exceeds = [&](const Linear &fact) {
    Linear least = context.minimize(value - fact);
    if (getLowest(least).value_or(-1) < 0)
      return false;
    forEachLimit(least, symbols, [&](const Linear &l) { addCondition(l); });
    return true;
  };
  // A constant difference needs no limits, so it is tried first.
  return llvm::any_of(context.facts,
                      [&](const Linear &fact) {
                        Linear rest = context.minimize(value - fact);
                        return rest.isConstant() && rest.constant >= 0;
                      }) ||
         exceeds(0) || llvm::any_of(context.facts, exceeds);
}

bool Subscripts::mayHold(const Linear &value, const Context &context) {
  return getLowest(context.minimize(value) * -1).value_or(1) <= 0 ||
         isProven(value, context);
}

bool Subscripts::require(const Linear &value, const Context &context) {
  if (isProven(value, context))
    return true;
  if (!mayHold(value, context))
    return false;
  Linear least = context.minimize(value);
  addCondition(least);
  forEachLimit(least, symbols, [&](const Linear &l) { addCondition(l); });
  return true;
}

Linear Subscripts::fit(Linear value, Type type, bool isSigned,
                       const Context &context) {
  if (!value.isKnown())
    return value;
  auto [least, most] =
      getRange(type.getIntOrFloatBitWidth(), isSigned, Linear::maxConstant / 2);
  if (require(value - least, context) && require(Linear(most) - value, context))
    return value;
  hasWrapped = true;
  return Linear::getUnknown();
}

//===----------------------------------------------------------------------===//
// Reading
//===----------------------------------------------------------------------===//

Linear Subscripts::getSymbol(Value value, bool isSigned) {
  Symbol symbol = {value, isSigned};
  unsigned index = llvm::find(symbols, symbol) - symbols.begin();
  if (index == symbols.size())
    symbols.push_back(symbol);
  return Linear(Linear::Variable{/*isSymbol=*/true, index});
}

/// Returns the result of \p op as if its type had no limits.
Linear Subscripts::readOp(Operation *op, bool isSigned,
                          const Context &context) {
  // The bits are the same if `+ 0xffffffff` is read as `- 1`.
  auto operand = [&](unsigned index) {
    Value value = op->getOperand(index);
    return read(value, isSigned || matchPattern(value, m_Constant()), context);
  };
  if (isa<arith::TruncIOp>(op))
    return read(op->getOperand(0), /*isSigned=*/true, context);
  Linear lhs = operand(0), rhs = operand(1);
  if (isa<arith::AddIOp>(op))
    return lhs + rhs;
  if (isa<arith::SubIOp>(op))
    return lhs - rhs;
  if (isa<arith::MulIOp>(op) && lhs.isConstant())
    return rhs * lhs.constant;
  if (isa<arith::MulIOp>(op) && rhs.isConstant())
    return lhs * rhs.constant;
  if (isa<arith::ShLIOp>(op) && rhs.isConstant() && rhs.constant >= 0 &&
      rhs.constant < 32)
    return lhs * (int64_t(1) << rhs.constant);
  return Linear::getUnknown();
}

Linear Subscripts::read(Value value, bool isSigned, const Context &context) {
  unsigned width = getWidth(value);
  if ((width > 32 && width != 64) || budget == 0)
    return Linear::getUnknown();
  --budget;
  // Takes a number that was read in one way for one that is read in the other.
  auto convert = [&](const Linear &number, bool wasSigned) {
    return wasSigned == isSigned
               ? number
               : fit(number, value.getType(), isSigned, context);
  };
  if (APInt bits; matchPattern(value, m_ConstantInt(&bits)))
    return isSigned ? bits.getSExtValue()
                    : int64_t(bits.getLimitedValue(INT64_MAX));
  if (auto counter = counters.find(value); counter != counters.end())
    return convert(counter->second.first, counter->second.second);

  Operation *op = value.getDefiningOp();
  if (isa_and_present<arith::ExtUIOp>(op))
    return read(op->getOperand(0), /*isSigned=*/false, context);
  if (isa_and_present<arith::ExtSIOp>(op))
    return convert(read(op->getOperand(0), /*isSigned=*/true, context), true);
  if (isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp,
                      arith::ShLIOp, arith::TruncIOp>(op)) {
    if (hasNoSignedWrap(op)) {
      if (Linear sum = readOp(op, /*isSigned=*/true, context); sum.isKnown())
        return convert(sum, true);
    } else if (!isFixed(value)) {
      return fit(readOp(op, isSigned, context), value.getType(), isSigned,
                 context);
    }
  }
  if (!isFixed(value))
    return Linear::getUnknown();
  // An `index` is signed.
  return width == 64 ? convert(getSymbol(value, true), true)
                     : getSymbol(value, isSigned);
}

/// An address is computed modulo the width of an `index` anyway.
static bool distributes(Operation *op) {
  return hasNoSignedWrap(op) || getWidth(op->getResult(0)) == 64;
}

/// Adds the symbols whose product is the fixed \p value.
bool Subscripts::getFactors(Value value, SmallVectorImpl<unsigned> &factors) {
  if (auto product = value.getDefiningOp<arith::MulIOp>();
      product && distributes(product) &&
      !matchPattern(product.getLhs(), m_Constant()) &&
      !matchPattern(product.getRhs(), m_Constant()))
    return factors.size() < 8 && getFactors(product.getLhs(), factors) &&
           getFactors(product.getRhs(), factors);
  bool isSigned = true;
  if (Operation *op = value.getDefiningOp();
      isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(op)) {
    isSigned = isa<arith::ExtSIOp>(op);
    value = op->getOperand(0);
  }
  factors.push_back(getSymbol(value, isSigned).terms.begin()->first.index);
  return true;
}

void Subscripts::readStrided(Value value, ArrayRef<unsigned> stride,
                             const Context &context, Strided &sum) {
  Operation *op =
      isFixed(value) || budget == 0 ? nullptr : value.getDefiningOp();
  budget -= op != nullptr;
  if (isa_and_present<arith::ExtSIOp>(op))
    return readStrided(op->getOperand(0), stride, context, sum);
  if (isa_and_present<arith::AddIOp>(op) && distributes(op)) {
    for (Value operand : op->getOperands())
      readStrided(operand, stride, context, sum);
    return;
  }
  if (isa_and_present<arith::SubIOp>(op) && distributes(op)) {
    readStrided(op->getOperand(0), stride, context, sum);
    Linear &part = sum[llvm::to_vector<2>(stride)];
    part = part - read(op->getOperand(1), /*isSigned=*/true, context);
    return;
  }
  if (isa_and_present<arith::MulIOp>(op) && distributes(op))
    for (unsigned side : {0, 1}) {
      Value factor = op->getOperand(side);
      SmallVector<unsigned> longer(stride);
      if (isFixed(factor) && !matchPattern(factor, m_Constant()) &&
          getFactors(factor, longer)) {
        llvm::sort(longer);
        return readStrided(op->getOperand(!side), longer, context, sum);
      }
    }
  Linear &part = sum[llvm::to_vector<2>(stride)];
  part = part + read(value, /*isSigned=*/true, context);
}

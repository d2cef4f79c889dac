//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Arithmetic on sums, and their extremes in a nest.
//
//===----------------------------------------------------------------------===//

#include "Linear.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::core;

static bool isWithin(int64_t value, int64_t limit) {
  return -limit <= value && value <= limit;
}

Linear::Linear(int64_t constant) {
  known = isWithin(constant, maxConstant);
  this->constant = known ? constant : 0;
}

Linear Linear::getUnknown() { return INT64_MAX; }

Linear Linear::operator+(const Linear &other) const {
  if (!known || !other.known)
    return getUnknown();
  Linear sum = constant + other.constant;
  sum.terms = terms;
  for (auto [variable, factor] : other.terms) {
    int64_t total = sum.terms[variable] += factor;
    if (!isWithin(total, maxFactor))
      return getUnknown();
    if (total == 0)
      sum.terms.erase(variable);
  }
  return sum;
}

Linear Linear::operator*(int64_t factor) const {
  int64_t scaled;
  if (!known || llvm::MulOverflow(constant, factor, scaled))
    return getUnknown();
  Linear product = scaled;
  for (auto [variable, own] : terms) {
    if (llvm::MulOverflow(own, factor, scaled) || !isWithin(scaled, maxFactor))
      return getUnknown();
    if (scaled != 0)
      product.terms[variable] = scaled;
  }
  return product;
}

AffineExpr Linear::getExpr(MLIRContext *context) const {
  assert(known && "an unknown sum has no expression");
  AffineExpr sum = getAffineConstantExpr(0, context);
  for (auto [variable, factor] : terms)
    sum =
        sum + (variable.isSymbol ? getAffineSymbolExpr(variable.index, context)
                                 : getAffineDimExpr(variable.index, context)) *
                  factor;
  return sum + constant;
}

Linear Context::minimize(Linear value) const {
  // The span of a counter has only the counters around it.
  for (unsigned depth : llvm::reverse(llvm::seq<unsigned>(loops.size()))) {
    auto term = value.terms.find({/*isSymbol=*/false, depth});
    if (term == value.terms.end())
      continue;
    int64_t factor = term->second;
    value.terms.erase(term);
    value =
        value + (factor > 0 ? loops[depth].first : loops[depth].last) * factor;
  }
  return value;
}

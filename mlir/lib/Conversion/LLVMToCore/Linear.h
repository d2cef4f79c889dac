//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Integers as sums of loop counters and of values that no loop changes. Such a
// sum is exact: it is a number, and not a pattern of bits that may wrap.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_LINEAR_H
#define STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_LINEAR_H

#include "mlir/IR/AffineExpr.h"
#include <map>

namespace mlir::core {

class Linear {
public:
  /// The counter of the loop at a depth, or else a symbol.
  struct Variable {
    bool isSymbol;
    unsigned index;

    bool operator<(Variable other) const {
      return std::tie(isSymbol, index) < std::tie(other.isSymbol, other.index);
    }
    bool operator==(Variable other) const {
      return isSymbol == other.isSymbol && index == other.index;
    }
  };

  Linear(int64_t constant = 0);
  explicit Linear(Variable variable) : terms({{variable, 1}}) {}
  static Linear getUnknown();

  Linear operator+(const Linear &other) const;
  Linear operator-(const Linear &other) const { return *this + other * -1; }
  Linear operator*(int64_t factor) const;

  /// A sum is unknown if a part is, or if its numbers are so large that its
  /// value might not fit in an `index`.
  bool isKnown() const { return known; }
  bool isConstant() const { return known && terms.empty(); }
  AffineExpr getExpr(MLIRContext *context) const;

  static constexpr int64_t maxFactor = int64_t(1) << 20,
                           maxSymbol = int64_t(1) << 36,
                           maxConstant = int64_t(1) << 61;

  std::map<Variable, int64_t> terms;
  int64_t constant = 0;

private:
  bool known = true;
};

/// What holds at a place in a nest.
struct Context {
  /// The values that a counter takes lie between these two.
  struct Span {
    Linear first, last;
  };

  /// Returns a sum of symbols that \p value is never below, or never above.
  Linear minimize(Linear value) const;
  Linear maximize(const Linear &value) const {
    return minimize(value * -1) * -1;
  }

  /// The loops around the place, outermost first.
  SmallVector<Span, 0> loops;
  /// None of these is negative.
  SmallVector<Linear, 0> facts;
};

} // namespace mlir::core

#endif // STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_LINEAR_H

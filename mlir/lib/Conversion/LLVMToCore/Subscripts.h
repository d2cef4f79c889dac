//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads the integers of a run of ops as exact sums. Where that holds only if
// nothing wraps, it proves so, or else notes what must be tested before the
// run.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_SUBSCRIPTS_H
#define STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_SUBSCRIPTS_H

#include "Linear.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::core {

/// The ops of a block from `first` to `last`.
struct Run {
  bool contains(Operation *op) const;
  bool contains(Value value) const;
  auto getOps() const {
    return llvm::make_range(first->getIterator(),
                            std::next(last->getIterator()));
  }

  Operation *first, *last;
};

class Subscripts {
public:
  /// A value that is fixed during the run, and whether it is read as signed.
  using Symbol = std::pair<Value, bool>;
  /// A sum for each product of symbols that it is to be multiplied by.
  using Strided = std::map<SmallVector<unsigned, 2>, Linear>;

  explicit Subscripts(Run run) : run(run) {}

  /// Returns whether \p value is there before the run, or can be computed
  /// there.
  bool isFixed(Value value);
  /// Says that \p counter has the exact \p value, if it is read as \p isSigned.
  void bind(Value counter, Linear value, bool isSigned);

  /// Returns \p value as a signed or an unsigned number. It may be unknown.
  Linear read(Value value, bool isSigned, const Context &context);
  /// Adds \p value times \p stride to \p sum. It may be like `i * n + j`.
  void readStrided(Value value, ArrayRef<unsigned> stride,
                   const Context &context, Strided &sum);

  /// Returns whether \p value can be zero or more everywhere in \p context.
  bool mayHold(const Linear &value, const Context &context);
  /// The same, and if it may fail adds it to `conditions`.
  bool require(const Linear &value, const Context &context);
  /// Returns \p value if it can fit in \p type, which is then required.
  Linear fit(Linear value, Type type, bool isSigned, const Context &context);

  const Run run;
  SmallVector<Symbol> symbols;
  /// The sums are right only if none of these is negative.
  SmallVector<Linear, 0> conditions;
  /// A sum was unknown because it would wrap.
  bool hasWrapped = false;

private:
  Linear readOp(Operation *op, bool isSigned, const Context &context);
  Linear getSymbol(Value value, bool isSigned);
  bool getFactors(Value value, SmallVectorImpl<unsigned> &factors);
  std::optional<int64_t> getLowest(const Linear &value);
  bool isProven(const Linear &value, const Context &context);
  void addCondition(const Linear &value);

  DenseMap<Value, bool> fixed;
  DenseMap<Value, std::pair<Linear, bool>> counters;
  /// How many more ops are looked through, since they may share operands.
  unsigned budget = 100000;
};

} // namespace mlir::core

#endif // STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_SUBSCRIPTS_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Knows an `scf.while` that steps a counter towards a bound.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_COUNTEDLOOP_H
#define STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_COUNTEDLOOP_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::core {

/// Its test has no effect, and hands the loop's variables on as they are.
struct CountedLoop {
  /// Returns nothing after it has set \p reason.
  static std::optional<CountedLoop> match(scf::WhileOp op, StringRef &reason);

  Value getStart() { return op.getInits()[index]; }
  Value getCounter() { return op.getAfterArguments()[index]; }
  /// Returns whether the bound is worked out before the loop.
  bool hasFixedBound() {
    return !op.getBefore().isAncestor(bound.getParentRegion());
  }
  /// Returns whether the loop cannot go on for ever, if its bound is fixed.
  bool ends() const;
  /// Returns the loop's variables that another form has to carry: the counter
  /// is one only if its last value is used.
  SmallVector<unsigned> getCarried();

  scf::WhileOp op;
  /// Which of the loop's variables is the counter.
  unsigned index = 0;
  int64_t step = 0;
  /// The loop goes on while `tested predicate bound`. The first is the counter,
  /// an extension of it, or its signed sum with `lead`.
  Value tested = {}, bound = {};
  int64_t lead = 0;
  arith::CmpIPredicate predicate = {};
  /// As a signed number, the counter does not overflow.
  bool hasNoSignedWrap = false;
};

/// Replaces \p op by an `scf.for`, if it is one.
void raiseToFor(scf::WhileOp op);

} // namespace mlir::core

#endif // STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_COUNTEDLOOP_H

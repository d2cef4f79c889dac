//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Decides whether a run of loops can be affine, and on what conditions. It
// changes nothing.
//
// The passes on `affine` take it that two memrefs never overlap, and that a
// subscript stays in its dimension. C promises neither, so what cannot be
// proved is tested before the run.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_AFFINEPLAN_H
#define STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_AFFINEPLAN_H

#include "ArrayPath.h"
#include "CountedLoop.h"
#include "Subscripts.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::core {

class AffinePlan {
public:
  struct Loop {
    CountedLoop source;
    /// The affine counter goes up from `lower` to below `upper`. The source's
    /// has the value `counter`.
    Linear lower, upper, counter;
  };
  struct Access {
    Operation *op;
    ArrayPath path;
    Context context;
    /// The index of each step of the path.
    SmallVector<Subscripts::Strided, 0> indices = {};
    SmallVector<Linear, 0> subscripts = {};
  };
  struct Array {
    MemRefType type;
    /// The lengths of the dimensions after the first: constants or symbols.
    SmallVector<Linear, 0> lengths;
    SmallVector<Access, 0> accesses;
    bool isWritten = false;
  };

  AffinePlan(Run run, SymbolTable &symbols);

  explicit operator bool() const { return !culprit; }
  bool needsTest() const {
    return !subscripts.conditions.empty() || !overlaps.empty();
  }

  Subscripts subscripts;
  DenseMap<Operation *, Loop> loops;
  /// For an `scf.if` that can be affine: it is taken if none is negative.
  DenseMap<Operation *, SmallVector<Linear, 0>> branches;
  /// By their addresses.
  llvm::MapVector<Value, Array> arrays;
  /// The arrays that have to be tested not to overlap.
  SmallVector<std::pair<Value, Value>> overlaps;

  /// What keeps the run from being affine, if anything does.
  Operation *culprit = nullptr;
  std::string reason;

private:
  bool fail(Operation *op, const Twine &why);
  bool planOps(iterator_range<Block::iterator> ops, const Context &context);
  bool planLoop(scf::WhileOp op, Context context);
  bool planIf(scf::IfOp op, const Context &context);
  bool readCondition(Value condition, const Context &context,
                     SmallVectorImpl<Linear> &facts);
  bool planAccess(Operation *op, const Context &context);
  bool shapeByTypes(Array &array, MemRefType whole);
  bool shapeByStrides(Array &array);
  bool planArray(Value root, Array &array);

  SymbolTable &symbols;
};

/// Replaces the run of \p plan by affine code. If there is a test, the old code
/// becomes a function for when it fails. The affine code becomes one too,
/// unless \p staysInPlace.
void buildAffine(AffinePlan &plan, bool staysInPlace, SymbolTable &symbols);

} // namespace mlir::core

#endif // STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_AFFINEPLAN_H

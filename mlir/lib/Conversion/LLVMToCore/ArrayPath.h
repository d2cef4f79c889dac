//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads the address of a load or a store as subscripts of an array.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_ARRAYPATH_H
#define STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_ARRAYPATH_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::core {

struct ArrayPath {
  /// Returns nothing, after it has set \p reason, unless \p op is a plain load
  /// or store of a number.
  static std::optional<ArrayPath> of(Operation *op, StringRef &reason);

  /// Moves by `index` arrays of `shape`, or elements if that is empty.
  struct Step {
    OpFoldResult index;
    SmallVector<int64_t, 2> shape;
    /// It picks from an array's type, and does not just add to a pointer.
    bool isSubscript;
  };

  Value root;
  Type element;
  SmallVector<Step, 2> steps;
};

/// Returns the type of the whole array variable that \p root points to, or null
/// if it is not known to be one.
MemRefType getArrayType(Value root, SymbolTable &symbols);

/// Returns whether \p value is a parameter of its function.
bool isParameter(Value value);

/// Returns whether the language says that the arrays at \p a and \p b share no
/// element that is written.
bool areDistinct(Value a, Value b, SymbolTable &symbols);

} // namespace mlir::core

#endif // STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_ARRAYPATH_H

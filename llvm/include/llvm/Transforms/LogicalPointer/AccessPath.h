//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds the path to a shader's access in any type that has the same scalars.
//
// One object is seen through several types: a matrix as an array and a vector,
// a struct as its base, a constant buffer with and without padding. They agree
// on the order of the scalars, so a position is counted in those, not in bytes.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TRANSFORMS_LOGICALPOINTER_ACCESSPATH_H
#define STRUT_LLVM_TRANSFORMS_LOGICALPOINTER_ACCESSPATH_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace llvm {

class IRBuilderBase;
class Type;
class Value;

namespace logical {

/// A constant plus multiples of run-time values.
struct LinearIndex {
  struct Term {
    Value *Index;
    uint64_t Scale;
  };
  uint64_t Constant = 0;
  SmallVector<Term, 2> Terms;

  /// Computes the sum as an i32.
  Value *materialize(IRBuilderBase &B) const;
};

/// A pointer, as the number of scalars between it and the start of its object.
struct ScalarAddress {
  Value *Root;
  LinearIndex Offset;

  /// Looks through structured GEPs, typed GEPs and address-space casts.
  static ScalarAddress of(Value *Pointer);
};

/// A struct whose name starts with this wraps the rows of a matrix. It is the
/// one type whose scalars are counted in another order: by column, as in the
/// IR.
inline constexpr StringLiteral RowMajorName = "spirv.RowMajor";

/// The way from a type to one of its parts.
struct AccessPath {
  SmallVector<LinearIndex, 4> Indices;
  Type *Reached;

  /// Finds the part of \p Root at \p Offset. It has type \p Wanted if one such
  /// starts there, and is a scalar otherwise. Fails outside \p Root.
  static std::optional<AccessPath> find(Type *Root, LinearIndex Offset,
                                        Type *Wanted);
};

/// Counts the scalars of \p Ty. Padding has none.
uint64_t countScalars(Type *Ty);

} // namespace logical
} // namespace llvm

#endif // STRUT_LLVM_TRANSFORMS_LOGICALPOINTER_ACCESSPATH_H

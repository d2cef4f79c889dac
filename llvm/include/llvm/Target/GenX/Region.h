//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The index arithmetic of GenX regions: which elements of a vector a region
// names, and how regions combine. Nothing here knows about IR.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TARGET_GENX_REGION_H
#define STRUT_LLVM_TARGET_GENX_REGION_H

#include "llvm/ADT/ArrayRef.h"
#include <cstdint>
#include <optional>

namespace llvm::genx {

/// Rows of equally spaced elements in a vector. Element K of the region is at
///
///   Offset / ElementBytes + (K / Width) * VStride + (K % Width) * Stride
///
/// plus whatever the addressing mode adds at run time.
struct Region {
  enum AddressingMode {
    Direct,       ///< Offset says it all.
    Indirect,     ///< One run-time offset is added to every element.
    MultiIndirect ///< Each row has a run-time offset, and VStride is zero.
  };

  int64_t ElementBytes = 1;
  int64_t NumElements = 1;
  int64_t VStride = 0;
  /// Positive, and a divisor of NumElements.
  int64_t Width = 1;
  int64_t Stride = 0;
  /// In bytes, and a multiple of ElementBytes.
  int64_t Offset = 0;
  /// No row straddles a multiple of this many elements. Zero promises nothing.
  int64_t ParentWidth = 0;
  AddressingMode Addressing = Direct;
  bool Masked = false;

  /// Returns the direct region that names \p Indices in order, if there is one.
  static std::optional<Region> fromIndices(ArrayRef<int64_t> Indices,
                                           int64_t ElementBytes);

  bool isDirect() const { return Addressing == Direct; }
  int64_t getNumRows() const { return NumElements / Width; }

  /// Returns the vector index of element \p K, without any run-time offset.
  int64_t getIndex(int64_t K) const {
    return Offset / ElementBytes + K / Width * VStride + K % Width * Stride;
  }

  /// Returns the distance between neighbours if it is the same throughout,
  /// which makes the region 1D however its rows are cut.
  std::optional<int64_t> getLinearStride() const;

  bool repeatsRows() const {
    return Addressing != MultiIndirect && getNumRows() > 1 && VStride == 0;
  }
  bool repeatsColumns() const { return Width > 1 && Stride == 0; }

  /// Whether this is every element of a vector of \p VectorElements, in order.
  bool isWhole(int64_t VectorElements) const;

  /// Whether a direct region stays inside a vector of \p VectorElements.
  bool isInBounds(int64_t VectorElements) const;

  /// Whether the offset and the strides are counts that fit their operands.
  bool isEncodable() const;

  /// Whether the region might name an element twice.
  bool mayOverlapItself() const;

  /// Whether this and \p Other might share a byte of one vector.
  bool mayOverlap(const Region &Other) const;

  /// Whether this and \p Other name the same bytes in the same order, given
  /// equal run-time offsets. Masks are not compared.
  bool namesSameBytes(const Region &Other) const;

  /// Returns the region that names the same bytes in elements of \p NewBytes.
  /// Both sizes are powers of two.
  std::optional<Region> changeElementSize(int64_t NewBytes) const;

  /// Returns the region that names, in this region's vector, the elements that
  /// \p Inner picks from this region. The whole offset of an indirect \p Inner
  /// is left out of the result: it has to go through this region's formula at
  /// run time.
  std::optional<Region> compose(const Region &Inner) const;
};

} // namespace llvm::genx

#endif // STRUT_LLVM_TARGET_GENX_REGION_H

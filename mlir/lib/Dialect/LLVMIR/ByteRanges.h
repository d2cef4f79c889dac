//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Which bytes an element, a GEP or a memory intrinsic refers to, where that is
// known at compile time.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_LIB_DIALECT_LLVMIR_BYTERANGES_H
#define STRUT_MLIR_LIB_DIALECT_LLVMIR_BYTERANGES_H

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"

namespace mlir::LLVM {

/// The bytes from `begin` up to, but not including, `end`.
struct ByteRange {
  int64_t begin;
  int64_t end;

  int64_t size() const { return end - begin; }
  bool contains(int64_t offset) const {
    return begin <= offset && offset < end;
  }
  bool overlaps(ByteRange other) const {
    return std::max(begin, other.begin) < std::min(end, other.end);
  }
  ByteRange operator+(int64_t offset) const {
    return {begin + offset, end + offset};
  }
};

/// Sizes, offsets and lengths from here up count as unknown, which keeps the
/// sums of the known ones from overflowing.
constexpr uint64_t maxKnownSize = uint64_t(1) << 48;

/// Returns the store size of `type`, unless it is unsized or scalable.
std::optional<int64_t> getFixedSize(Type type, const DataLayout &dataLayout);

/// Returns the bytes that a store of each element of a struct or array would
/// write. What lies between them is padding. `type` must have a fixed size.
SmallVector<ByteRange> getElementRanges(Type type,
                                        const DataLayout &dataLayout);

/// Returns what `gep` adds to its base, if all its indices are constant and
/// none is negative.
std::optional<int64_t> getConstantOffset(GEPOp gep,
                                         const DataLayout &dataLayout);

/// A pointer, as a constant offset from another.
struct Address {
  Value base;
  int64_t offset = 0;
};

/// Looks through the GEPs with a constant offset that produce `pointer`.
Address getAddress(Value pointer, const DataLayout &dataLayout);

/// Returns the type of the value that is loaded or stored.
inline Type getAccessedType(LoadOp load) { return load.getType(); }
inline Type getAccessedType(StoreOp store) {
  return store.getValue().getType();
}

/// Returns the length of a memset, memcpy or memmove, if it is constant.
template <typename Op> std::optional<int64_t> getConstantLength(Op op) {
  APInt length;
  if constexpr (llvm::is_one_of<Op, MemsetInlineOp, MemcpyInlineOp>::value)
    length = op.getLen();
  else if (!matchPattern(op.getLen(), m_ConstantInt(&length)))
    return std::nullopt;
  if (length.uge(maxKnownSize))
    return std::nullopt;
  return length.getZExtValue();
}

} // namespace mlir::LLVM

#endif // STRUT_MLIR_LIB_DIALECT_LLVMIR_BYTERANGES_H

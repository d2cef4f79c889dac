//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A memcpy carries padding along, which a copy element by element and a load
// and store both drop. This analysis tells when a program could notice.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_LIB_DIALECT_LLVMIR_LIVEPADDING_H
#define STRUT_MLIR_LIB_DIALECT_LLVMIR_LIVEPADDING_H

#include "ByteRanges.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::LLVM {

/// Returns whether `type` has bit patterns that a value of it may not keep.
/// Folding an f80 replaces the ones that the x87 does not support.
inline bool isLossy(Type type) { return getElementTypeOrSelf(type).isF80(); }

/// Returns whether the bytes `padding` of the alloca `slot` may be both written
/// and read, directly or through copies. The order of the accesses is ignored.
bool isPaddingLive(Value slot, ByteRange padding, const DataLayout &dataLayout);

/// Returns whether, among the first `size` bytes of the alloca `slot`, any bit
/// that a value of `type` does not hold is live in that sense.
bool hasLivePadding(Value slot, Type type, int64_t size,
                    const DataLayout &dataLayout);

} // namespace mlir::LLVM

#endif // STRUT_MLIR_LIB_DIALECT_LLVMIR_LIVEPADDING_H

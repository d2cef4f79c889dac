//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The arithmetic of `llvm::StructLayout`, free of any type system, so that the
// LLVM dialect's structs and CIR's records place their elements alike.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_ABI_STRUCTLAYOUTBUILDER_H
#define STRUT_MLIR_ABI_STRUCTLAYOUTBUILDER_H

#include "llvm/Support/Alignment.h"
#include <algorithm>
#include <cstdint>

namespace mlir::abi {

/// Places the elements of a struct, first to last. All figures are in bytes.
class StructLayoutBuilder {
public:
  explicit StructLayoutBuilder(bool packed) : packed(packed) {}

  /// Appends an element and returns its offset. The element takes its
  /// allocation size, which is `storeSize` rounded up to `abiAlign`, even in a
  /// packed struct: packing only drops the padding in front of it.
  uint64_t addElement(uint64_t storeSize, llvm::Align abiAlign) {
    llvm::Align placement = packed ? llvm::Align(1) : abiAlign;
    uint64_t offset = llvm::alignTo(dataSize, placement);
    dataSize = offset + llvm::alignTo(storeSize, abiAlign);
    alignment = std::max(alignment, placement);
    return offset;
  }

  /// Returns the size of the struct so far, with its tail padding.
  uint64_t getSize() const { return llvm::alignTo(dataSize, alignment); }

  /// Returns the alignment that the elements so far require of the struct.
  llvm::Align getAlignment() const { return alignment; }

private:
  uint64_t dataSize = 0;
  llvm::Align alignment;
  bool packed;
};

} // namespace mlir::abi

#endif // STRUT_MLIR_ABI_STRUCTLAYOUTBUILDER_H

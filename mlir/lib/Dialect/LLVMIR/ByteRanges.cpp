//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns element indices into byte offsets, by the layout of TypeLayout.h.
//
//===----------------------------------------------------------------------===//

#include "ByteRanges.h"
#include "mlir/Dialect/LLVMIR/TypeLayout.h"

using namespace mlir;
using namespace mlir::LLVM;

std::optional<int64_t> LLVM::getFixedSize(Type type,
                                          const DataLayout &dataLayout) {
  if (!isSized(type))
    return std::nullopt;
  llvm::TypeSize size = getTypeStoreSize(type, dataLayout);
  if (size.isScalable() || size.getFixedValue() >= maxKnownSize)
    return std::nullopt;
  return size.getFixedValue();
}

SmallVector<ByteRange> LLVM::getElementRanges(Type type,
                                              const DataLayout &dataLayout) {
  SmallVector<ByteRange> ranges;
  auto add = [&](Type element, int64_t offset) {
    int64_t size = getTypeStoreSize(element, dataLayout);
    ranges.push_back({offset, offset + size});
  };
  if (auto array = dyn_cast<LLVMArrayType>(type)) {
    uint64_t stride = getTypeAllocSize(array.getElementType(), dataLayout);
    for (uint64_t index : llvm::seq(array.getNumElements()))
      add(array.getElementType(), index * stride);
    return ranges;
  }
  auto structType = cast<LLVMStructType>(type);
  for (auto [element, offset] : llvm::zip_equal(
           structType.getBody(), getElementOffsets(structType, dataLayout)))
    add(element, offset);
  return ranges;
}

std::optional<int64_t> LLVM::getConstantOffset(GEPOp gep,
                                               const DataLayout &dataLayout) {
  if (!gep.getDynamicIndices().empty() ||
      !getFixedSize(gep.getElemType(), dataLayout))
    return std::nullopt;

  // The first index steps through an array of the element type.
  Type type = LLVMArrayType::get(gep.getElemType(), 0);
  uint64_t offset = 0;
  for (int32_t index : gep.getRawConstantIndices()) {
    if (index < 0)
      return std::nullopt;
    if (auto array = dyn_cast<LLVMArrayType>(type)) {
      type = array.getElementType();
      offset = llvm::SaturatingMultiplyAdd<uint64_t>(
          index, getTypeAllocSize(type, dataLayout), offset);
    } else if (auto structType = dyn_cast<LLVMStructType>(type)) {
      type = structType.getBody()[index];
      offset += getElementOffset(structType, dataLayout, index);
    } else {
      return std::nullopt;
    }
    if (offset >= maxKnownSize)
      return std::nullopt;
  }
  return offset;
}

Address LLVM::getAddress(Value pointer, const DataLayout &dataLayout) {
  Address address{pointer};
  // In unreachable code, a GEP can be its own base.
  SmallPtrSet<Operation *, 4> seen;
  while (auto gep = address.base.getDefiningOp<GEPOp>()) {
    std::optional<int64_t> offset = getConstantOffset(gep, dataLayout);
    if (!offset || !seen.insert(gep).second)
      break;
    address = {gep.getBase(), address.offset + *offset};
  }
  return address;
}

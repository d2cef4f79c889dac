//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lays out vectors, arrays and structs by LLVM's rules. `DataLayout` is asked
// only about scalars, since its own answers for the rest differ from LLVM's.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/LLVMIR/TypeLayout.h"
#include "mlir/ABI/StructLayoutBuilder.h"
#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;
using namespace mlir::LLVM;
using llvm::Align;
using llvm::TypeSize;

namespace {

struct Layout {
  TypeSize bits = TypeSize::getZero();
  Align align;

  TypeSize getStoreSize() const { return mlir::detail::divideCeil(bits, 8); }
  TypeSize getAllocSize() const {
    return llvm::alignTo(getStoreSize(), align.value());
  }
};

/// Answers one query. A type may occur many times in an aggregate, so each is
/// laid out only once.
class LayoutQuery {
public:
  explicit LayoutQuery(const DataLayout &dataLayout) : dataLayout(dataLayout) {}

  Layout get(Type type);
  Layout placeElements(LLVMStructType type, SmallVectorImpl<TypeSize> &offsets);

private:
  Layout compute(Type type);

  const DataLayout &dataLayout;
  llvm::SmallDenseMap<Type, Layout> known;
};

} // namespace

Layout LayoutQuery::get(Type type) {
  if (auto it = known.find(type); it != known.end())
    return it->second;
  Layout layout = compute(type);
  return known[type] = layout;
}

Layout LayoutQuery::compute(Type type) {
  if (auto structType = dyn_cast<LLVMStructType>(type)) {
    SmallVector<TypeSize> offsets;
    return placeElements(structType, offsets);
  }
  if (auto array = dyn_cast<LLVMArrayType>(type)) {
    Layout element = get(array.getElementType());
    return {element.getAllocSize() * array.getNumElements() * 8, element.align};
  }
  // The lanes of a vector are packed bit by bit.
  if (auto vector = dyn_cast<VectorType>(type);
      vector && vector.getRank() == 1) {
    uint64_t bits = get(vector.getElementType()).bits.getFixedValue() *
                    vector.getNumElements();
    uint64_t bytes = std::max<uint64_t>(llvm::divideCeil(bits, 8), 1);
    return {TypeSize::get(bits, vector.isScalable()),
            Align(llvm::PowerOf2Ceil(bytes))};
  }
  return {dataLayout.getTypeSizeInBits(type),
          llvm::MaybeAlign(dataLayout.getTypeABIAlignment(type)).valueOrOne()};
}

Layout LayoutQuery::placeElements(LLVMStructType type,
                                  SmallVectorImpl<TypeSize> &offsets) {
  mlir::abi::StructLayoutBuilder builder(type.isPacked());
  bool scalable = false;
  for (Type elementType : type.getBody()) {
    Layout element = get(elementType);
    scalable |= element.bits.isScalable();
    uint64_t offset = builder.addElement(
        element.getStoreSize().getKnownMinValue(), element.align);
    offsets.push_back(TypeSize::get(offset, scalable));
  }

  // A data layout can set a minimum alignment for structs, which is then that
  // of the empty struct. It adds to the allocation size, not to the size.
  Align align = builder.getAlignment();
  if (!type.isPacked()) {
    Type empty = LLVMStructType::getLiteral(type.getContext(), {});
    align = std::max(align, Align(dataLayout.getTypeABIAlignment(empty)));
  }
  return {TypeSize::get(builder.getSize() * 8, scalable), align};
}

static bool isSized(Type type, SmallPtrSetImpl<Type> &sized,
                    SmallPtrSetImpl<Type> &entered) {
  if (auto array = dyn_cast<LLVMArrayType>(type))
    return isSized(array.getElementType(), sized, entered);
  auto structType = dyn_cast<LLVMStructType>(type);
  if (!structType)
    return type.isIntOrIndexOrFloat() ||
           isa<VectorType, DataLayoutTypeInterface>(type);

  // A struct that was entered but is not known to be sized contains itself.
  if (!entered.insert(type).second)
    return sized.contains(type);
  if (structType.isOpaque() ||
      !llvm::all_of(structType.getBody(), [&](Type element) {
        return isSized(element, sized, entered);
      }))
    return false;
  sized.insert(type);
  return true;
}

bool LLVM::isSized(Type type) {
  SmallPtrSet<Type, 8> sized, entered;
  return ::isSized(type, sized, entered);
}

TypeSize LLVM::getTypeSizeInBits(Type type, const DataLayout &dataLayout) {
  return LayoutQuery(dataLayout).get(type).bits;
}

TypeSize LLVM::getTypeStoreSize(Type type, const DataLayout &dataLayout) {
  return LayoutQuery(dataLayout).get(type).getStoreSize();
}

TypeSize LLVM::getTypeAllocSize(Type type, const DataLayout &dataLayout) {
  return LayoutQuery(dataLayout).get(type).getAllocSize();
}

Align LLVM::getABITypeAlign(Type type, const DataLayout &dataLayout) {
  return LayoutQuery(dataLayout).get(type).align;
}

TypeSize LLVM::getStructSize(LLVMStructType type,
                             const DataLayout &dataLayout) {
  return getTypeStoreSize(type, dataLayout);
}

TypeSize LLVM::getElementOffset(LLVMStructType type,
                                const DataLayout &dataLayout, unsigned index) {
  return getElementOffsets(type, dataLayout)[index];
}

SmallVector<TypeSize> LLVM::getElementOffsets(LLVMStructType type,
                                              const DataLayout &dataLayout) {
  SmallVector<TypeSize> offsets;
  LayoutQuery(dataLayout).placeElements(type, offsets);
  return offsets;
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `va_arg` by the 64-bit ELF V2 ABI for little-endian POWER, section 2.2.4.
//
//===----------------------------------------------------------------------===//

#include "../VAArgBuilder.h"

using namespace cir;
using namespace cir::callconv;
using llvm::Align;

static constexpr uint64_t doubleword = 8, quadword = 16;

/// Vectors, IEEE quads and arrays of quadwords are quadword aligned. A lone
/// `__int128` and IBM's `long double` are not.
static Align getSlotAlign(mlir::Type type, const Layout &layout) {
  auto array = mlir::dyn_cast<ArrayType>(type);
  if (array)
    type = array.getElementType();
  bool isQuad = mlir::isa<VectorType>(type) ||
                getFloatSemantics(type) == &llvm::APFloat::IEEEquad() ||
                (array && mlir::isa<IntType>(type));
  return Align(isQuad && layout.getSize(type) == quadword ? quadword
                                                          : doubleword);
}

Address callconv::fetchPPC64VAArg(VAArgBuilder &va) {
  const Layout &layout = va.ir.layout;
  const ValuePlan &arg = va.getPlan();
  if (va.isByVal())
    return va.takeFromSimpleList(doubleword, va.getWireAlign());
  if (!arg.isSplit())
    return va.takeFromSimpleList(doubleword,
                                 getSlotAlign(va.getWireType(), layout));

  // Each part of a complex number is an argument of its own.
  Address whole = va.createTemporary();
  for (const Piece &piece : arg.pieces) {
    Address part = va.takeSlots(va.getPointerField(0), doubleword,
                                layout.getSize(piece.type),
                                getSlotAlign(piece.type, layout));
    va.copy(piece.type, part, whole, piece.offset);
  }
  return whole;
}

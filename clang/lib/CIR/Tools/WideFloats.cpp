//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// MLIR prints an `f80` or `f128` in decimal, but parses every decimal through a
// double. So a constant that a double cannot hold is spelt as an integer.
//
//===----------------------------------------------------------------------===//

#include "WideFloats.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using llvm::APFloat;

static bool survivesText(const APFloat &value) {
  if (APFloat::getSizeInBits(value.getSemantics()) <= 64)
    return true;
  // `losesInfo` overlooks the low half of a double-double.
  APFloat copy = value;
  bool losesInfo = false;
  copy.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &losesInfo);
  if (!copy.isNormal() && !copy.isZero())
    return false;
  copy.convert(value.getSemantics(), APFloat::rmNearestTiesToEven, &losesInfo);
  return copy.bitcastToAPInt() == value.bitcastToAPInt();
}

static bool survivesText(Attribute value) {
  if (auto scalar = dyn_cast_if_present<FloatAttr>(value))
    return survivesText(scalar.getValue());
  auto dense = dyn_cast_if_present<DenseFPElementsAttr>(value);
  if (!dense)
    return true;
  if (dense.isSplat())
    return survivesText(dense.getSplatValue<APFloat>());
  // A long list is printed as its bytes. It is best left so, as LLVM takes
  // quadratic time to build an array from `insertvalue`.
  return OpPrintingFlags().shouldPrintElementsAttrWithHex(dense) ||
         llvm::all_of(dense, [](const APFloat &element) {
           return survivesText(element);
         });
}

/// Builds a constant of \p type from the front of \p bits, and drops what it
/// has used.
static Value build(OpBuilder &builder, Location loc, Type type,
                   ArrayRef<APInt> &bits) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    Value result = LLVM::PoisonOp::create(builder, loc, type);
    for (int64_t index : llvm::seq<int64_t>(array.getNumElements())) {
      Value element = build(builder, loc, array.getElementType(), bits);
      result = LLVM::InsertValueOp::create(builder, loc, result, element,
                                           ArrayRef<int64_t>(index));
    }
    return result;
  }

  Type integer = builder.getIntegerType(bits.front().getBitWidth());
  auto vector = dyn_cast<VectorType>(type);
  ArrayRef<APInt> own = bits.take_front(vector ? vector.getNumElements() : 1);
  bits = bits.drop_front(own.size());
  TypedAttr value =
      vector ? TypedAttr(DenseElementsAttr::get(vector.clone(integer), own))
             : IntegerAttr::get(integer, own.front());
  return LLVM::BitcastOp::create(
      builder, loc, type,
      LLVM::ConstantOp::create(builder, loc, value.getType(), value));
}

static Value build(OpBuilder &builder, Location loc, Type type,
                   Attribute value) {
  SmallVector<APInt> bits;
  if (auto scalar = dyn_cast<FloatAttr>(value))
    bits.push_back(scalar.getValue().bitcastToAPInt());
  else
    for (const APFloat &element : cast<DenseFPElementsAttr>(value))
      bits.push_back(element.bitcastToAPInt());
  ArrayRef<APInt> rest = bits;
  Value result = build(builder, loc, type, rest);
  assert(rest.empty() && "the type holds every element");
  return result;
}

static bool isLostDoubleDouble(Type type, Attribute value) {
  while (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    type = array.getElementType();
  return isa<LLVM::LLVMPPCFP128Type>(getElementTypeOrSelf(type)) &&
         (isa<FloatAttr>(value) || !survivesText(value));
}

bool cir::hasLostDoubleDouble(Operation *symbol) {
  if (auto global = dyn_cast<LLVM::GlobalOp>(symbol);
      global && global.getValueOrNull())
    return isLostDoubleDouble(global.getType(), global.getValueOrNull());
  return symbol
      ->walk([](LLVM::ConstantOp constant) {
        return isLostDoubleDouble(constant.getType(), constant.getValue())
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

void cir::spellWideFloatsAsBits(Operation *symbol) {
  OpBuilder builder(symbol->getContext());
  symbol->walk([&](LLVM::ConstantOp constant) {
    if (survivesText(constant.getValue()))
      return;
    builder.setInsertionPoint(constant);
    constant.replaceAllUsesWith(build(builder, constant.getLoc(),
                                      constant.getType(), constant.getValue()));
    constant.erase();
  });

  auto global = dyn_cast<LLVM::GlobalOp>(symbol);
  if (!global || survivesText(global.getValueOrNull()))
    return;
  builder.createBlock(&global.getInitializerRegion());
  LLVM::ReturnOp::create(builder, global.getLoc(),
                         build(builder, global.getLoc(), global.getType(),
                               global.getValueOrNull()));
  global.removeValueAttr();
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The packing rules of constant buffers, structured buffers and push constants.
//
//===----------------------------------------------------------------------===//

#include "BufferLayout.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Target/LogicalSPIRV/Writer.h"
#include "llvm/Transforms/LogicalPointer/AccessPath.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::spirv;

static constexpr Align Row = Align::Constant<16>();

Layout::Layout(Type *Ty, Packing Rule) : Ty(Ty), Rule(Rule) {
  if (Ty->isStructTy()) {
    for (Type *Member : Ty->subtypes())
      append(Member);
    if (Rule != Packing::ConstantBuffer)
      Size = alignTo(Size, Alignment);
  } else if (Ty->isArrayTy()) {
    const Layout &Element = Parts.emplace_back(Ty->getArrayElementType(), Rule);
    Alignment = Element.Alignment;
    Stride = alignTo(Element.Size,
                     Rule == Packing::ConstantBuffer ? Row : Alignment);
    Size = Stride * getNumParts(Ty);
    if (Rule == Packing::ConstantBuffer && Size != 0)
      Size -= Stride - Element.Size;
  } else {
    uint64_t ScalarSize =
        PowerOf2Ceil(std::max(Ty->getScalarSizeInBits() / 8, 1U));
    Size = ScalarSize * std::max<uint64_t>(getNumParts(Ty), 1);
    Alignment = Align(Rule == Packing::Tight ? ScalarSize : PowerOf2Ceil(Size));
  }
}

void Layout::append(Type *Member, uint64_t MinOffset) {
  Layout &Part = Parts.emplace_back(Member, Rule);
  uint64_t Start = std::max(Size, MinOffset);
  Alignment = std::max(Alignment, Part.Alignment);
  if (Member->isVectorTy() && Rule != Packing::Tight) {
    Part.Offset = alignTo(Start, Member->getScalarSizeInBits() / 8);
    if (Part.Offset % Row.value() + Part.Size > Row.value())
      Part.Offset = alignTo(Start, Row);
    // Such a vector stays in one row only if its struct starts a row.
    if (!isAligned(Part.Alignment, Part.Offset))
      Alignment = std::max(Alignment, Row);
  } else {
    bool StartsRow =
        Rule == Packing::ConstantBuffer && Member->isAggregateType();
    Part.Offset = alignTo(Start, StartsRow ? Row : Part.Alignment);
  }
  Size = Part.Offset + Part.Size;
}

bool Layout::isValidForUniformBuffer() const {
  uint64_t Free = 0;
  for (const Layout &Part : Parts) {
    if (Part.Offset < Free || !Part.isValidForUniformBuffer())
      return false;
    if (!Part.Ty->isAggregateType())
      continue;
    Align Extended = std::max(Part.Alignment, Row);
    if (!isAligned(Extended, Part.Offset) || !isAligned(Extended, Part.Stride))
      return false;
    Free = alignTo(Part.Offset + Part.Size, Extended);
  }
  return true;
}

Type *spirv::getShape(Type *Ty) {
  if (countScalars(Ty) == 0)
    return nullptr;
  if (ArrayType *Padded = getPaddedArray(Ty))
    return ArrayType::get(getShape(getPartType(Ty, 1)), getNumParts(Padded));
  if (Ty->isArrayTy() || (Ty->isVectorTy() && getNumParts(Ty) > 4))
    return ArrayType::get(getShape(getPartType(Ty, 0)), getNumParts(Ty));
  if (Ty->isIntOrIntVectorTy(1))
    Ty = Ty->getWithNewBitWidth(32);
  if (!Ty->isStructTy())
    return getNumParts(Ty) == 1 ? Ty->getScalarType() : Ty;

  SmallVector<Type *> Members;
  for (Type *Member : Ty->subtypes())
    if (Type *Shape = getShape(Member))
      Members.push_back(Shape);
  return Ty->subtypes() == ArrayRef(Members)
             ? Ty
             : StructType::get(Ty->getContext(), Members);
}

uint64_t llvm::getStructuredBufferStride(Type *Shape, bool UseDXLayout) {
  Type *Element = getShape(Shape);
  return Element ? Layout(ArrayType::get(Element, 0),
                          UseDXLayout ? Packing::Tight : Packing::Std430)
                       .Stride
                 : 0;
}

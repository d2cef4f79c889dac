//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Converts between the IR's types and those that SPIR-V variables have.
//
//===----------------------------------------------------------------------===//

#include "Shapes.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Target/LogicalSPIRV/Writer.h"
#include "llvm/Transforms/LogicalPointer/AccessPath.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::spirv;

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

DataType spirv::inferDataType(Type *Shape) {
  if (isa<ArrayType, VectorType>(Shape))
    return DataType::get(
        Shape->isArrayTy() ? DataType::Array : DataType::Vector,
        getNumParts(Shape), inferDataType(getPartType(Shape, 0)));
  if (Shape->isIntegerTy(1))
    return DataType::get(DataType::Bool, 32);
  if (!Shape->isStructTy())
    return DataType::get(
        Shape->isIntegerTy() ? DataType::UInt : DataType::Float,
        PowerOf2Ceil(std::max(Shape->getScalarSizeInBits(), 8U)));
  DataType Struct;
  for (Type *Member : Shape->subtypes())
    Struct.Parts.push_back(inferDataType(Member));
  return Struct;
}

bool spirv::isStoredByColumn(const DataType &Ty) {
  return Ty.Kind == DataType::Matrix && Ty.IsColumnMajor &&
         Ty.getScalar().Kind != DataType::Float;
}

static Type *convert(const DataType &Ty, LLVMContext &Context, bool IsStored) {
  if (Ty.isOpaque())
    return TargetExtType::get(Context, "spirv.Opaque");
  if (Ty.Kind == DataType::Float)
    return Ty.Count == 16   ? Type::getHalfTy(Context)
           : Ty.Count == 32 ? Type::getFloatTy(Context)
                            : Type::getDoubleTy(Context);
  if (Ty.isScalar())
    return Type::getIntNTy(Context, Ty.Kind == DataType::Bool ? 1 : Ty.Count);
  SmallVector<Type *> Parts;
  for (const DataType &Part : Ty.Parts)
    Parts.push_back(convert(Part, Context, IsStored));
  if (Ty.Kind == DataType::Struct)
    return StructType::get(Context, Parts);
  if (Ty.Kind == DataType::Vector)
    return FixedVectorType::get(Parts[0], Ty.Count);
  if (IsStored && isStoredByColumn(Ty))
    return ArrayType::get(
        FixedVectorType::get(Parts[0]->getScalarType(), Ty.Count),
        Ty.Parts[0].Count);
  return ArrayType::get(Parts[0], Ty.Count);
}

Type *spirv::getLogicalType(const DataType &Ty, LLVMContext &Context) {
  return convert(Ty, Context, /*IsStored=*/false);
}

Type *spirv::getStoredType(const DataType &Ty, LLVMContext &Context) {
  return convert(Ty, Context, /*IsStored=*/true);
}

uint64_t llvm::getStructuredBufferStride(Type *Shape, bool UseDXLayout) {
  Type *Element = getShape(Shape);
  if (!Element)
    return 0;
  DataType Array = DataType::get(DataType::Array, 0, inferDataType(Element));
  Array.layOut(UseDXLayout ? Packing::Tight : Packing::Std430);
  return Array.Stride;
}

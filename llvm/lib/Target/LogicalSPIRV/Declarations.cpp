//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Translates types, constants and variables.
//
//===----------------------------------------------------------------------===//

#include "Declarations.h"
#include "llvm/IR/Constants.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::spirv;

bool spirv::isOnePiece(Type *Ty) {
  return !Ty->isAggregateType() && getNumParts(Ty) <= 4;
}

void spirv::appendPieceTypes(Type *Ty, SmallVectorImpl<Type *> &Pieces) {
  if (isOnePiece(Ty))
    return Pieces.push_back(getNumParts(Ty) == 1 ? Ty->getScalarType() : Ty);
  for (uint64_t Index : seq(getNumParts(Ty)))
    appendPieceTypes(getPartType(Ty, Index), Pieces);
}

bool Declarations::canExpress(Type *Ty) {
  if (isa<StructType, ArrayType, FixedVectorType>(Ty))
    return all_of(Ty->subtypes(), canExpress);
  if (Ty->isIntegerTy())
    return is_contained({1U, 8U, 16U, 32U, 64U}, Ty->getIntegerBitWidth());
  return Ty->isHalfTy() || Ty->isFloatTy() || Ty->isDoubleTy();
}

Id Declarations::getType(Type *Ty) {
  if (Id Known = Types.lookup(Ty))
    return Known;
  Id Result = declareType(Ty);
  return Types[Ty] = Result;
}

Id Declarations::declareType(Type *Ty) {
  if (Ty->isVoidTy())
    return Out.getType(spv::OpTypeVoid);
  if (Ty->isIntegerTy(1))
    return Out.getType(spv::OpTypeBool);
  if (auto *Image = dyn_cast<TargetExtType>(Ty))
    return declareImage(Image);
  if (Ty->isArrayTy())
    return getArrayType(getType(getPartType(Ty, 0)), getNumParts(Ty), 0);
  if (Ty->isVectorTy()) {
    Id Lane = getType(Ty->getScalarType());
    Word Lanes = getNumParts(Ty);
    return Lanes == 1 ? Lane : Out.getType(spv::OpTypeVector, {Lane, Lanes});
  }
  if (Ty->isStructTy()) {
    Words Members;
    for (Type *Member : Ty->subtypes())
      Members.push_back(getType(Member));
    return Out.getType(spv::OpTypeStruct, Members);
  }

  Word Width = Ty->getScalarSizeInBits();
  bool IsInteger = Ty->isIntegerTy();
  if (Width == 8)
    Out.require(spv::CapabilityInt8);
  if (Width == 16)
    Out.require(IsInteger ? spv::CapabilityInt16 : spv::CapabilityFloat16);
  if (Width == 64)
    Out.require(IsInteger ? spv::CapabilityInt64 : spv::CapabilityFloat64);
  return IsInteger ? Out.getType(spv::OpTypeInt, {Width, 0})
                   : Out.getType(spv::OpTypeFloat, Width);
}

Id Declarations::getArrayType(Id Element, uint64_t Length, Word Stride) {
  auto [Array, IsNew] =
      Length == 0
          ? Out.getDistinctType(spv::OpTypeRuntimeArray, Element, Stride)
          : Out.getDistinctType(spv::OpTypeArray,
                                {Element, Out.getUInt(Length)}, Stride);
  if (IsNew && Stride)
    Out.decorate(Array, {spv::DecorationArrayStride, Stride});
  return Array;
}

Id Declarations::getSampledType(TargetExtType *Image) {
  Type *Lane = Image->getTypeParameter(0);
  Word Width = std::max(Lane->getScalarSizeInBits(), 32U);
  if (!Lane->isIntegerTy())
    return Out.getType(spv::OpTypeFloat, Width);
  if (Width == 64) {
    Out.require(spv::CapabilityInt64);
    Out.require(spv::CapabilityInt64ImageEXT);
    Out.requireExtension("SPV_EXT_shader_image_int64");
  }
  return Out.getType(spv::OpTypeInt,
                     {Width, Image->getName() == "spirv.SignedImage"});
}

Id Declarations::declareImage(TargetExtType *Image) {
  // The parameters are the operands of OpTypeImage.
  Words Operands = {getSampledType(Image)};
  append_range(Operands, Image->int_params());
  bool IsStorage = Image->getIntParameter(4) == 2;
  Out.require(IsStorage ? spv::CapabilityImageBuffer
                        : spv::CapabilitySampledBuffer);
  if (!is_contained<spv::ImageFormat>(
          {spv::ImageFormatUnknown, spv::ImageFormatRgba32f,
           spv::ImageFormatRgba16f, spv::ImageFormatR32f,
           spv::ImageFormatRgba32i, spv::ImageFormatRgba16i,
           spv::ImageFormatR32i, spv::ImageFormatRgba32ui,
           spv::ImageFormatRgba16ui, spv::ImageFormatR32ui,
           spv::ImageFormatR64i, spv::ImageFormatR64ui},
          spv::ImageFormat(Image->getIntParameter(5))))
    Out.require(spv::CapabilityStorageImageExtendedFormats);
  return Out.getType(spv::OpTypeImage, Operands);
}

Id Declarations::getLaidOutType(const Layout &L, const VariableInfo *Block) {
  if (L.Ty->isArrayTy())
    return getArrayType(getLaidOutType(L.Parts[0]), getNumParts(L.Ty),
                        L.Stride);
  if (!L.Ty->isStructTy())
    return getType(L.Ty);

  Words Members, Keys = {Block != nullptr, Block && Block->IsReadOnly};
  for (const Layout &Part : L.Parts) {
    Members.push_back(getLaidOutType(Part));
    Keys.push_back(Part.Offset);
    appendString(Keys, Part.Name);
  }
  auto [Struct, IsNew] = Out.getDistinctType(spv::OpTypeStruct, Members, Keys);
  if (!IsNew)
    return Struct;
  if (Block)
    Out.decorate(Struct, spv::DecorationBlock);
  for (auto [Index, Part] : enumerate(L.Parts)) {
    Word Member = Index;
    Out.add(ModuleBuilder::Annotations, spv::OpMemberDecorate,
            {Struct, Member, spv::DecorationOffset, Word(Part.Offset)});
    if (Block && Block->IsReadOnly)
      Out.add(ModuleBuilder::Annotations, spv::OpMemberDecorate,
              {Struct, Member, spv::DecorationNonWritable});
    if (!Part.Name.empty()) {
      Words Name = {Struct, Member};
      appendString(Name, Part.Name);
      Out.add(ModuleBuilder::Names, spv::OpMemberName, Name);
    }
  }
  return Struct;
}

Id Declarations::getResourceType(const GlobalVariable &Variable) {
  const VariableInfo *Info = Vars.lookup(&Variable);
  Type *Ty = Variable.getValueType();
  if (Info->Block)
    return getLaidOutType(*Info->Block, Info);
  return getType(Ty->isArrayTy() ? Ty->getArrayElementType() : Ty);
}

Words spirv::getLiteral(const Constant *C) {
  const auto *Float = dyn_cast<ConstantFP>(C);
  APInt Bits =
      Float ? Float->getValue().bitcastToAPInt() : C->getUniqueInteger();
  Words Literal = {Lo_32(Bits.getZExtValue())};
  if (Bits.getBitWidth() > 32)
    Literal.push_back(Hi_32(Bits.getZExtValue()));
  return Literal;
}

Id Declarations::getConstant(Constant *C) {
  if (Id Known = Declared.lookup(C))
    return Known;
  Type *Ty = C->getType();
  // Any value will do for an undefined one, and zero does the least harm.
  if (isa<UndefValue>(C))
    return getConstant(Constant::getNullValue(Ty));
  if (Ty->isVectorTy() && getNumParts(Ty) == 1)
    return getConstant(C->getAggregateElement(0U));

  spv::Op Op = spv::OpConstantComposite;
  Words Operands;
  if (Ty->isIntegerTy(1)) {
    Op = C->isNullValue() ? spv::OpConstantFalse : spv::OpConstantTrue;
  } else if (getNumParts(Ty) == 0) {
    Op = spv::OpConstant;
    Operands = getLiteral(C);
  } else if (C->isNullValue()) {
    Op = spv::OpConstantNull;
  } else {
    for (unsigned Index : seq<unsigned>(getNumParts(Ty)))
      Operands.push_back(getConstant(C->getAggregateElement(Index)));
  }
  Id Result = Out.getConstant(Op, getType(Ty), Operands);
  return Declared[C] = Result;
}

Id Declarations::getSpecConstant(Word Number, Constant *Default) {
  Id &Result = SpecConstants[{Number, Default}];
  if (Result)
    return Result;
  Id Ty = getType(Default->getType());
  if (Default->getType()->isIntegerTy(1))
    Result = Out.define(ModuleBuilder::Globals,
                        Default->isNullValue() ? spv::OpSpecConstantFalse
                                               : spv::OpSpecConstantTrue,
                        Ty, {});
  else
    Result = Out.define(ModuleBuilder::Globals, spv::OpSpecConstant, Ty,
                        getLiteral(Default));
  Out.decorate(Result, {spv::DecorationSpecId, Number});
  return Result;
}

static bool hasScalar(Type *Ty, function_ref<bool(Type *)> Matches) {
  if (!isa<StructType, ArrayType, VectorType>(Ty))
    return Matches(Ty);
  return any_of(Ty->subtypes(),
                [&](Type *Part) { return hasScalar(Part, Matches); });
}

static spv::Capability get16BitCapability(spv::StorageClass Class) {
  switch (Class) {
  case spv::StorageClassStorageBuffer:
    return spv::CapabilityStorageBuffer16BitAccess;
  case spv::StorageClassUniform:
    return spv::CapabilityUniformAndStorageBuffer16BitAccess;
  case spv::StorageClassPushConstant:
    return spv::CapabilityStoragePushConstant16;
  case spv::StorageClassInput:
  case spv::StorageClassOutput:
    return spv::CapabilityStorageInputOutput16;
  default:
    return spv::CapabilityShader;
  }
}

static spv::Capability getBuiltInCapability(Word Kind) {
  switch (Kind) {
  case spv::BuiltInNumSubgroups:
  case spv::BuiltInSubgroupId:
  case spv::BuiltInSubgroupLocalInvocationId:
  case spv::BuiltInSubgroupSize:
    return spv::CapabilityGroupNonUniform;
  case spv::BuiltInBaseInstance:
  case spv::BuiltInBaseVertex:
  case spv::BuiltInDrawIndex:
    return spv::CapabilityDrawParameters;
  case spv::BuiltInSampleId:
  case spv::BuiltInSamplePosition:
    return spv::CapabilitySampleRateShading;
  case spv::BuiltInLayer:
  case spv::BuiltInPrimitiveId:
    return spv::CapabilityGeometry;
  case spv::BuiltInViewIndex:
    return spv::CapabilityMultiView;
  default:
    return spv::CapabilityShader;
  }
}

Id Declarations::getVariable(const GlobalVariable &Variable,
                             bool InPixelShader) {
  if (Id Known = Declared.lookup(&Variable))
    return Known;
  const VariableInfo &Info = *Vars.lookup(&Variable);
  spv::StorageClass Class = getStorageClass(Variable.getAddressSpace());
  Type *Ty = Variable.getValueType();
  Id Pointee;
  if (!Info.Block && Class != spv::StorageClassUniformConstant) {
    Pointee = getType(Ty);
  } else {
    Pointee = getResourceType(Variable);
    if (Ty->isArrayTy())
      Pointee = getArrayType(Pointee, getNumParts(Ty), 0);
    if (Ty->isArrayTy() && getNumParts(Ty) == 0)
      Out.require(spv::CapabilityRuntimeDescriptorArray);
  }

  Words Operands = {Class};
  if (Variable.hasInitializer())
    Operands.push_back(
        getConstant(const_cast<Constant *>(Variable.getInitializer())));
  Id Result = Out.define(ModuleBuilder::Globals, spv::OpVariable,
                         getPointerType(Class, Pointee), Operands);
  Out.name(Result, Info.Name);
  for (const Words &Decoration : Info.Decorations) {
    Out.decorate(Result, Decoration);
    if (Decoration.size() == 2 && Decoration[0] == spv::DecorationBuiltIn)
      Out.require(getBuiltInCapability(Decoration[1]));
  }
  if (hasScalar(
          Ty, [](Type *Scalar) { return Scalar->getScalarSizeInBits() == 16; }))
    Out.require(get16BitCapability(Class));
  if (Class == spv::StorageClassStorageBuffer &&
      hasScalar(Ty, [](Type *Scalar) { return Scalar->isIntegerTy(8); }))
    Out.require(spv::CapabilityStorageBuffer8BitAccess);
  // Only floats of up to 32 bits are interpolated.
  if (InPixelShader && Class == spv::StorageClassInput &&
      hasScalar(Ty, [](Type *Scalar) {
        return Scalar->isDoubleTy() ||
               (Scalar->isIntegerTy() && !Scalar->isIntegerTy(1));
      }))
    Out.decorate(Result, spv::DecorationFlat);
  return Declared[&Variable] = Result;
}

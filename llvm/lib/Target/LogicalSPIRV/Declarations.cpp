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
#include "Capabilities.h"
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

Id Declarations::getType(Type *Ty, bool IsSigned) {
  Id Plain = getType(Ty);
  if (!IsSigned || !Ty->isIntOrIntVectorTy() || Ty->isIntOrIntVectorTy(1))
    return Plain;
  Id Lane = Out.getType(spv::OpTypeInt, {Ty->getScalarSizeInBits(), 1});
  Word Lanes = getNumParts(Ty);
  return Lanes < 2 ? Lane : Out.getType(spv::OpTypeVector, {Lane, Lanes});
}

Id Declarations::getImageType(const DataType &Ty) {
  const ImageType &Image = Ty.Texture;
  for (spv::Capability Needed : getImageCapabilities(Ty))
    Out.require(Needed);
  constexpr Word MayBeDepth = 2;
  bool IsSampled = !Image.IsStorage && Image.Dim != spv::DimSubpassData;
  return Out.getType(spv::OpTypeImage,
                     {getType(Ty.Parts[0]), Image.Dim, MayBeDepth,
                      Image.IsArrayed, Image.IsMultisampled,
                      IsSampled ? 1U : 2U, Image.Format});
}

static std::vector<Words> getMemberDecorations(const DataType &Member) {
  std::vector<Words> All = {{spv::DecorationOffset, Word(Member.Offset)}};
  const DataType *Matrix = &Member;
  while (Matrix->Kind == DataType::Array)
    Matrix = &Matrix->Parts[0];
  // A row of the source is a column of SPIR-V.
  if (Matrix->Kind == DataType::Matrix &&
      Matrix->getScalar().Kind == DataType::Float)
    append_values(All, Words{spv::DecorationMatrixStride, Word(Matrix->Stride)},
                  Words{Matrix->IsColumnMajor ? spv::DecorationRowMajor
                                              : spv::DecorationColMajor});
  return All;
}

Id Declarations::getStructType(const DataType &Ty, const VariableInfo *Block) {
  std::optional<Word> Marker;
  if (Block)
    Marker = Block->IsStorageBuffer && Block->Class == spv::StorageClassUniform
                 ? spv::DecorationBufferBlock
                 : spv::DecorationBlock;
  Words Members, Keys = {Marker.value_or(0)};
  appendString(Keys, Ty.Name);
  SmallVector<std::vector<Words>> Decorations(Ty.Parts.size());
  for (auto [Part, Own] : zip(Ty.Parts, Decorations)) {
    Members.push_back(getType(Part));
    if (Ty.Size != 0 || Block)
      Own = getMemberDecorations(Part);
    if (Block && Block->IsReadOnly && Block->IsStorageBuffer)
      Own.push_back({spv::DecorationNonWritable});
    for (const Words &Decoration : Own)
      append_range(Keys, Decoration);
    appendString(Keys, Part.MemberName);
  }
  auto [Struct, IsNew] = Out.getDistinctType(spv::OpTypeStruct, Members, Keys);
  if (!IsNew)
    return Struct;
  Out.name(Struct, Ty.Name);
  if (Marker)
    Out.decorate(Struct, *Marker);
  for (auto [Index, Part, Own] : enumerate(Ty.Parts, Decorations)) {
    for (Words &Decoration : Own) {
      Decoration.insert(Decoration.begin(), {Struct, Word(Index)});
      Out.add(ModuleBuilder::Annotations, spv::OpMemberDecorate, Decoration);
    }
    if (!Part.MemberName.empty()) {
      Words Name = {Struct, Word(Index)};
      appendString(Name, Part.MemberName);
      Out.add(ModuleBuilder::Names, spv::OpMemberName, Name);
    }
  }
  return Struct;
}

Id Declarations::getType(const DataType &Ty) {
  LLVMContext &Context = Vars.getContext();
  switch (Ty.Kind) {
  case DataType::Matrix: {
    if (Ty.getScalar().Kind == DataType::Float)
      return Out.getType(spv::OpTypeMatrix, {getType(Ty.Parts[0]), Ty.Count});
    Type *Stored = getStoredType(Ty, Context);
    return getArrayType(
        getType(getPartType(Stored, 0), Ty.getScalar().Kind == DataType::Int),
        getNumParts(Stored), Ty.Stride);
  }
  case DataType::Array:
    return getArrayType(getType(Ty.Parts[0]), Ty.Count, Ty.Stride);
  case DataType::Struct:
    return getStructType(Ty, nullptr);
  case DataType::Image:
    return getImageType(Ty);
  case DataType::SampledImage:
    return Out.getType(spv::OpTypeSampledImage, getImageType(Ty));
  case DataType::Sampler:
    return Out.getType(spv::OpTypeSampler);
  case DataType::AccelerationStructure:
    return Out.getType(spv::OpTypeAccelerationStructureKHR);
  case DataType::RayQuery:
    return Out.getType(spv::OpTypeRayQueryKHR);
  default:
    return getType(getStoredType(Ty, Context),
                   Ty.getScalar().Kind == DataType::Int);
  }
}

Id Declarations::getElementType(const VariableInfo &Info) {
  Id &Known = ElementTypes[&Info];
  if (!Known)
    Known = Info.Rule == Packing::None ? getType(Info.Type)
                                       : getStructType(Info.Type, &Info);
  return Known;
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

static Words getSignedLiteral(const Constant *C) {
  Words Literal = getLiteral(C);
  if (unsigned Width = C->getType()->getScalarSizeInBits(); Width < 32)
    Literal[0] = SignExtend32(Literal[0], Width);
  return Literal;
}

Id Declarations::getSignedConstant(Constant *C) {
  Type *Ty = C->getType();
  if (isa<UndefValue>(C))
    C = Constant::getNullValue(Ty);
  if (Ty->isIntOrIntVectorTy(1))
    return getConstant(C);
  if (!Ty->isVectorTy())
    return Out.getConstant(spv::OpConstant, getType(Ty, true),
                           getSignedLiteral(C));
  Words Lanes;
  for (unsigned Lane : seq<unsigned>(getNumParts(Ty)))
    Lanes.push_back(getSignedConstant(C->getAggregateElement(Lane)));
  return Lanes.size() == 1 ? Lanes[0]
                           : Out.getConstant(spv::OpConstantComposite,
                                             getType(Ty, true), Lanes);
}

Id Declarations::getSpecConstant(Word Number, Constant *Default, bool IsSigned,
                                 StringRef Name) {
  Id &Result = SpecConstants[{Number, Default}];
  if (Result)
    return Result;
  Id Ty = getType(Default->getType(), IsSigned);
  Words Literal = IsSigned ? getSignedLiteral(Default) : getLiteral(Default);
  if (Default->getType()->isIntegerTy(1))
    Result = Out.define(ModuleBuilder::Globals,
                        Default->isNullValue() ? spv::OpSpecConstantFalse
                                               : spv::OpSpecConstantTrue,
                        Ty, {});
  else
    Result =
        Out.define(ModuleBuilder::Globals, spv::OpSpecConstant, Ty, Literal);
  Out.decorate(Result, {spv::DecorationSpecId, Number});
  Out.name(Result, Name);
  return Result;
}

static bool hasScalar(const DataType &Ty,
                      function_ref<bool(const DataType &)> Matches) {
  return Ty.isScalar() ? Matches(Ty) : any_of(Ty.Parts, [&](auto &Part) {
    return hasScalar(Part, Matches);
  });
}

Id Declarations::getVariable(const GlobalVariable &Variable,
                             bool InPixelShader) {
  if (Id Known = Declared.lookup(&Variable))
    return Known;
  const VariableInfo &Info = *Vars.lookup(&Variable);
  Id Pointee = Variable.hasInitializer() ? getType(Variable.getValueType())
                                         : getElementType(Info);
  if (Info.Descriptors)
    Pointee = getArrayType(Pointee, *Info.Descriptors, 0);
  if (Info.Descriptors == 0U)
    Out.require(spv::CapabilityRuntimeDescriptorArray);

  Words Operands = {Info.Class};
  if (Variable.hasInitializer())
    Operands.push_back(
        getConstant(const_cast<Constant *>(Variable.getInitializer())));
  Id Result = Out.define(ModuleBuilder::Globals, spv::OpVariable,
                         getPointerType(Info.Class, Pointee), Operands);
  Out.name(Result, Info.Name);
  for (spv::Capability Needed : Info.Needs)
    Out.require(Needed);
  bool IsInterpolated = InPixelShader && Info.Class == spv::StorageClassInput;
  for (const Words &Decoration : Info.Decorations) {
    Out.decorate(Result, Decoration);
    IsInterpolated &= !is_contained<Words>(
        {{spv::DecorationFlat}, {spv::DecorationPerVertexKHR}}, Decoration);
    if (Decoration.size() == 2 && Decoration[0] == spv::DecorationBuiltIn &&
        Info.Needs.empty())
      Out.require(getBuiltInCapability(spv::BuiltIn(Decoration[1])));
  }
  for (const ShaderVariable::Note &Note : Info.Notes)
    Out.annotate(Result, spv::Decoration(Note.Decoration), Note.Text);
  for (Word Width : {8, 16})
    if (hasScalar(Info.Type, [&](auto &Ty) { return Ty.Count == Width; }))
      Out.require(getStorageCapability(
          Info.IsStorageBuffer ? spv::StorageClassStorageBuffer : Info.Class,
          Width));
  // Only floats of up to 32 bits are interpolated.
  if (IsInterpolated && hasScalar(Info.Type, [](const DataType &Ty) {
        return Ty.Kind == DataType::Float ? Ty.Count == 64
                                          : Ty.Kind != DataType::Bool;
      }))
    Out.decorate(Result, spv::DecorationFlat);
  return Declared[&Variable] = Result;
}

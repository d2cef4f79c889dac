//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Classifies, flattens and describes the types of a shader.
//
//===----------------------------------------------------------------------===//

#include "clang/AST/HLSLTypes.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/HLSLAnnotations.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace clang::shader;
using llvm::spirv::DataType;
using llvm::spirv::Packing;

Shape Shape::of(QualType Ty) {
  Ty = Ty.getCanonicalType().getUnqualifiedType();
  if (const auto *Lanes = dyn_cast<VectorType>(Ty))
    return {Vector, Lanes->getElementType().getUnqualifiedType(), 1,
            Lanes->getNumElements()};
  if (const auto *Grid = dyn_cast<ConstantMatrixType>(Ty))
    return {Matrix, Grid->getElementType().getUnqualifiedType(),
            Grid->getNumRows(), Grid->getNumColumns()};
  if (Ty->isIntegralOrEnumerationType() || Ty->isRealFloatingType())
    return {Scalar, Ty};
  return {};
}

QualType Shape::with(const ASTContext &Context, QualType Lane) const {
  if (Form == Matrix)
    return Context.getConstantMatrixType(Lane, Rows, Columns);
  return Form == Vector ? Context.getExtVectorType(Lane, Columns) : Lane;
}

//===----------------------------------------------------------------------===//
// Resources
//===----------------------------------------------------------------------===//

static std::optional<Resource> getTexture(StringRef Name, Resource Found) {
  llvm::spirv::ImageType &Image = Found.Image;
  Image.IsStorage = Found.IsWritable;
  Found.IsCombined = !Found.IsWritable && Name.consume_front("Sampled");
  Image.IsArrayed = Name.consume_back("Array");
  Image.IsMultisampled = Name.consume_back("MS");
  if (Name == "Texture2D")
    return Found;
  if (Name == "SubpassInput" && !Image.IsArrayed && !Found.IsWritable) {
    Image.Dim = spv::DimSubpassData;
    return Found;
  }
  if (Name == "Texture1D")
    Image.Dim = spv::Dim1D;
  else if (Name == (Found.IsCombined ? "TextureCUBE" : "TextureCube") &&
           !Found.IsWritable)
    Image.Dim = spv::DimCube;
  else if (Name == "Texture3D" && !Image.IsArrayed)
    Image.Dim = spv::Dim3D;
  else if (Name == "Buffer" && !Image.IsArrayed && !Found.IsCombined)
    Image.Dim = spv::DimBuffer;
  else
    return std::nullopt;
  return Image.IsMultisampled ? std::nullopt : std::optional(Found);
}

std::optional<Resource> Resource::named(StringRef Name) {
  static constexpr std::pair<llvm::StringLiteral, Sort> Simple[] = {
      {"SamplerState", Sampler},
      {"SamplerComparisonState", Sampler},
      {"RaytracingAccelerationStructure", AccelerationStructure},
      {"RayQuery", RayQuery},
      {"PointStream", Stream},
      {"LineStream", Stream},
      {"TriangleStream", Stream},
      {"__DescriptorHeap", Heap}};
  Resource Found = {Texture};
  Found.Name = Name;
  for (auto [Known, Kind] : Simple)
    if (Name == Known)
      return Found.Kind = Kind, Found;
  Found.IsOrdered = Name.consume_front("RasterizerOrdered");
  Found.IsQueue = !Found.IsOrdered && (Name.consume_front("Append") ||
                                       Name.consume_front("Consume"));
  Found.IsWritable =
      Found.IsOrdered || Found.IsQueue || Name.consume_front("RW");
  if (Name == "StructuredBuffer")
    return Found.Kind = Structured, Found;
  if (Found.IsQueue)
    return std::nullopt;
  if (Name == "ByteAddressBuffer")
    return Found.Kind = ByteAddress, Found;
  return getTexture(Name, Found);
}

std::optional<Resource> Resource::of(QualType Ty) {
  const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl();
  if (!Record || !Record->getIdentifier() || !isInLibrary(*Record))
    return std::nullopt;
  std::optional<Resource> Found = named(Record->getName());
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Record);
      Found && Instance && Found->Kind != RayQuery)
    Found->Element =
        Instance->getTemplateArgs()[0].getAsType().getUnqualifiedType();
  return Found;
}

unsigned Resource::getDimensions() const {
  switch (Image.Dim) {
  case spv::Dim1D:
  case spv::DimBuffer:
    return 1;
  case spv::Dim3D:
  case spv::DimCube:
    return 3;
  default:
    return 2;
  }
}

//===----------------------------------------------------------------------===//
// Spelling
//===----------------------------------------------------------------------===//

QualType shader::getValueType(const ASTContext &Context, QualType Ty) {
  Ty = Ty.getNonReferenceType().getCanonicalType();
  if (const auto *Parameter = dyn_cast<ArrayParameterType>(Ty))
    Ty = Parameter->getConstantArrayType(Context);
  return Context.getUnqualifiedArrayType(Ty);
}

StringRef shader::getLibraryAlias(QualType Ty) {
  for (const Type *Next = Ty.getTypePtr(), *Last = nullptr; Next != Last;) {
    Last = Next;
    const auto *Use = dyn_cast<TemplateSpecializationType>(Last);
    if (const TemplateDecl *Alias =
            Use && Use->isTypeAlias()
                ? Use->getTemplateName().getAsTemplateDecl()
                : nullptr;
        Alias && isInLibrary(*Alias))
      return Alias->getName();
    if (const auto *Array = dyn_cast<ArrayType>(Last))
      Next = Array->getElementType().getTypePtr();
    else if (const auto *Adjusted = dyn_cast<AdjustedType>(Last))
      Next = Adjusted->getOriginalType().getTypePtr();
    else
      Next = Last->getLocallyUnqualifiedSingleStepDesugaredType().getTypePtr();
  }
  return {};
}

std::string shader::spell(const ASTContext &Context, QualType Ty) {
  std::string Bounds;
  while (const ArrayType *Array = Context.getAsArrayType(Ty)) {
    const auto *Sized = dyn_cast<ConstantArrayType>(Array);
    Bounds += "[" + (Sized ? std::to_string(Sized->getZExtSize()) : "") + "]";
    Ty = Array->getElementType();
  }
  if (std::optional<Resource> Found = Resource::of(Ty))
    return Found->Name.str() +
           (Found->Element.isNull()
                ? ""
                : "<" + spell(Context, Found->Element) + ">") +
           Bounds;
  Shape S = Shape::of(Ty);
  std::string Name = (S ? S.Element : Ty.getUnqualifiedType())
                         .getAsString(Context.getPrintingPolicy());
  if (S && S.Element->isBuiltinType() && S.Element->isIntegerType() &&
      !S.Element->isBooleanType()) {
    unsigned Width = Context.getTypeSize(S.Element);
    Name = (S.Element->isUnsignedIntegerType() ? "uint" : "int") +
           (Width == 32 ? "" : std::to_string(Width) + "_t");
  }
  if (S.Form == Shape::Matrix)
    Name += std::to_string(S.Rows) + "x";
  return Name + (S.Form > Shape::Scalar ? std::to_string(S.Columns) : "") +
         Bounds;
}

std::string shader::quote(const ASTContext &Context, QualType Ty) {
  return "'" + spell(Context, Ty) + "'";
}

//===----------------------------------------------------------------------===//
// Flattening
//===----------------------------------------------------------------------===//

void shader::forEachMember(
    const CXXRecordDecl &Record,
    llvm::function_ref<void(QualType, const FieldDecl *)> Visit) {
  const CXXRecordDecl *Defined = Record.getDefinition();
  if (!Defined || Defined->isInvalidDecl())
    return;
  for (const CXXBaseSpecifier &Base : Defined->bases())
    Visit(Base.getType(), nullptr);
  for (const FieldDecl *Field : Defined->fields())
    if (!Field->isUnnamedBitField())
      Visit(Field->getType(), Field);
}

static const ConstantArrayType *asArray(QualType Ty) {
  return dyn_cast<ConstantArrayType>(Ty.getCanonicalType());
}

/// A struct of structs can be exponentially large, so each is visited once.
static uint64_t count(QualType Ty, bool OnlyResources,
                      llvm::SmallDenseMap<const Decl *, uint64_t> &Known) {
  if (const ConstantArrayType *Array = asArray(Ty))
    return llvm::SaturatingMultiply(
        Array->getZExtSize(),
        count(Array->getElementType(), OnlyResources, Known));
  const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl();
  if (!Record)
    return OnlyResources ? 0 : Shape::of(Ty).size();
  if (Resource::of(Ty))
    return 1;
  if (auto Found = Known.find(Record); Found != Known.end())
    return Found->second;
  uint64_t Count = 0;
  forEachMember(*Record, [&](QualType Member, const FieldDecl *) {
    Count = llvm::SaturatingAdd(Count, count(Member, OnlyResources, Known));
  });
  return Known[Record] = Count;
}

uint64_t shader::countLeaves(QualType Ty) {
  llvm::SmallDenseMap<const Decl *, uint64_t> Known;
  return count(Ty, /*OnlyResources=*/false, Known);
}

bool shader::holdsResource(QualType Ty) {
  llvm::SmallDenseMap<const Decl *, uint64_t> Known;
  return count(QualType(Ty->getBaseElementTypeUnsafe(), 0),
               /*OnlyResources=*/true, Known);
}

void shader::appendLeaves(QualType Ty, SmallVectorImpl<QualType> &Leaves) {
  if (Shape S = Shape::of(Ty)) {
    Leaves.append(S.size(), S.Element);
  } else if (const ConstantArrayType *Array = asArray(Ty)) {
    SmallVector<QualType> Each;
    appendLeaves(Array->getElementType(), Each);
    for (uint64_t I = 0; !Each.empty() && I != Array->getZExtSize(); ++I)
      Leaves.append(Each);
  } else if (!Ty->isRecordType() || Resource::of(Ty)) {
    Leaves.push_back(Ty.getCanonicalType().getUnqualifiedType());
  } else {
    forEachMember(*Ty->getAsCXXRecordDecl(),
                  [&](QualType Member, const FieldDecl *) {
                    appendLeaves(Member, Leaves);
                  });
  }
}

BitFieldUnit shader::getUnit(const FieldDecl &Field) {
  const ASTContext &Context = Field.getASTContext();
  QualType Unit;
  uint64_t Used = 0;
  for (const FieldDecl *Other : Field.getParent()->fields()) {
    uint64_t Width = Other->isBitField() ? Other->getBitWidthValue() : 0;
    // DXC's SPIR-V has a unit for each type, even among those of one size.
    QualType Own = Width ? getValueType(Context, Other->getType()) : QualType();
    bool IsFirst =
        Own != Unit || (Width && Used + Width > Context.getTypeSize(Own));
    if (IsFirst)
      Used = 0;
    if (Other == &Field)
      return {IsFirst, unsigned(Used)};
    Unit = Own;
    Used += Width;
  }
  llvm_unreachable("a field is one of its record's");
}

//===----------------------------------------------------------------------===//
// Descriptions
//===----------------------------------------------------------------------===//

bool MatrixOrder::isRowMajor(const DeclaratorDecl &D) const {
  if (IsFixed)
    return Default;
  for (const Decl *Next = &D; Next;) {
    if (Annotation::of(*Next, "row_major"))
      return true;
    if (Annotation::of(*Next, "column_major"))
      return false;
    QualType Ty = Next == &D ? D.getType()
                             : cast<TypedefNameDecl>(Next)->getUnderlyingType();
    while (!Ty->getAs<TypedefType>() && Ty->isArrayType())
      Ty = Ty->getAsArrayTypeUnsafe()->getElementType();
    const auto *Named = Ty->getAs<TypedefType>();
    Next = Named ? Named->getDecl() : nullptr;
  }
  const SourceManager &Sources = D.getASTContext().getSourceManager();
  for (auto [Where, IsRowMajor] : llvm::reverse(Pragmas))
    if (Sources.isBeforeInTranslationUnit(Where, D.getLocation()))
      return IsRowMajor;
  return Default;
}

static DataType describeNumbers(const ASTContext &Context, Shape S,
                                bool IsRowMajor, Packing Rule) {
  DataType Lane = DataType::get(
      S.Element->isRealFloatingType()                 ? DataType::Float
      : S.Element->isSignedIntegerOrEnumerationType() ? DataType::Int
                                                      : DataType::UInt,
      S.Element->isBooleanType() ? 32 : Context.getTypeSize(S.Element));
  if (S.Element->isBooleanType() && Rule == Packing::None)
    Lane = DataType::get(DataType::Bool);
  if (S.size() == 1)
    return Lane;
  if (S.Rows == 1 || S.Columns == 1) {
    // Direct3D gives each stored vector of a matrix a row, even one of a lane.
    bool IsSpread = S.Form == Shape::Matrix &&
                    Rule == Packing::ConstantBuffer &&
                    IsRowMajor == (S.Columns == 1);
    return DataType::get(IsSpread || S.size() > 4 ? DataType::Array
                                                  : DataType::Vector,
                         S.size(), Lane);
  }
  DataType Matrix =
      DataType::get(DataType::Matrix, S.Rows,
                    DataType::get(DataType::Vector, S.Columns, Lane));
  Matrix.IsColumnMajor = !IsRowMajor && Rule != Packing::None;
  return Matrix;
}

DataType shader::describe(const ASTContext &Context, QualType Ty,
                          const MatrixOrder &Order, bool IsRowMajor,
                          Packing Rule) {
  if (Shape S = Shape::of(Ty))
    return describeNumbers(Context, S, IsRowMajor, Rule);
  if (const ConstantArrayType *Array = asArray(Ty)) {
    DataType Element =
        describe(Context, Array->getElementType(), Order, IsRowMajor, Rule);
    if (Element.Kind == DataType::Struct && Element.Parts.empty())
      return Element;
    return DataType::get(DataType::Array, Array->getZExtSize(), Element);
  }
  DataType Struct;
  const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl();
  if (!Record || Resource::of(Ty) || !(Record = Record->getDefinition()))
    return Struct;
  Struct.Name = Record->getNameAsString();
  auto Add = [&](DataType Member) -> DataType * {
    bool IsEmpty = Member.Kind == DataType::Struct && Member.Parts.empty();
    return IsEmpty ? nullptr : &Struct.Parts.emplace_back(std::move(Member));
  };
  for (const CXXBaseSpecifier &Base : Record->bases())
    Add(describe(Context, Base.getType(), Order, IsRowMajor, Rule));
  for (const FieldDecl *Field : Record->fields()) {
    if (Field->isBitField() &&
        (Field->isZeroLengthBitField() || !getUnit(*Field).IsFirst))
      continue;
    if (DataType *Member = Add(describe(Context, Field->getType(), Order,
                                        Order.isRowMajor(*Field), Rule))) {
      Member->MemberName = Field->getName();
      if (Annotation Offset = Annotation::of(*Field, "vk::offset"))
        Member->FixedOffset = Offset.getNumber(0);
    }
  }
  return Struct;
}

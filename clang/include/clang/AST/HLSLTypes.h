//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// HLSL's view of Clang's types: numbers with a shape, resources, and the
// scalars that an aggregate flattens to.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_AST_HLSLTYPES_H
#define STRUT_CLANG_AST_HLSLTYPES_H

#include "clang/AST/ASTContext.h"
#include "llvm/IR/ShaderInterface.h"

namespace clang::shader {

/// A scalar, a vector or a matrix. A vector has one row.
struct Shape {
  enum Sort { None, Scalar, Vector, Matrix };

  static Shape of(QualType Ty);
  explicit operator bool() const { return Form != None; }
  unsigned size() const { return Rows * Columns; }
  /// Returns the type of this shape that has \p Lane as its element.
  QualType with(const ASTContext &Context, QualType Lane) const;

  Sort Form = None;
  QualType Element = {};
  unsigned Rows = 1, Columns = 1;
};

/// A type of the library that stands for something outside the shader.
struct Resource {
  enum Sort {
    Texture,
    Sampler,
    Structured,
    ByteAddress,
    AccelerationStructure,
    RayQuery,
    Stream,
    Heap,
  };

  /// These return nothing for any other name or type.
  static std::optional<Resource> named(StringRef Name);
  static std::optional<Resource> of(QualType Ty);

  /// The lanes of a size or an offset, and those of a position with its layer.
  unsigned getDimensions() const;
  unsigned getPositionLanes() const {
    return getDimensions() + Image.IsArrayed;
  }
  bool isSubpass() const { return Image.Dim == spv::DimSubpassData; }
  bool hasMips() const {
    return Kind == Texture && !IsWritable && !Image.IsMultisampled &&
           Image.Dim <= spv::DimCube;
  }
  bool hasCounter() const { return Kind == Structured && IsWritable; }

  Sort Kind;
  llvm::spirv::ImageType Image = {};
  bool IsWritable = false, IsOrdered = false;
  /// An append or a consume buffer, and a texture that has its own sampler.
  bool IsQueue = false, IsCombined = false;
  StringRef Name = {};
  QualType Element = {};
};

/// Returns the type of the values that a parameter or a variable holds.
QualType getValueType(const ASTContext &Context, QualType Ty);
/// Returns the name of the library's alias that \p Ty, or its element, is
/// written with: `ConstantBuffer<T>` is just a `T`.
StringRef getLibraryAlias(QualType Ty);
/// These spell a type as a shader would, the second in quotes.
std::string spell(const ASTContext &Context, QualType Ty);
std::string quote(const ASTContext &Context, QualType Ty);

/// Calls \p Visit on each base, with no field, and then on each field.
void forEachMember(const CXXRecordDecl &Record,
                   llvm::function_ref<void(QualType, const FieldDecl *)> Visit);
/// Counts the scalars and the resources in \p Ty. It saturates.
uint64_t countLeaves(QualType Ty);
void appendLeaves(QualType Ty, SmallVectorImpl<QualType> &Leaves);
bool holdsResource(QualType Ty);

/// A bit-field shares the unit of the one before it, if that has the same size
/// and the room.
struct BitFieldUnit {
  bool IsFirst;
  unsigned Offset;
};
BitFieldUnit getUnit(const FieldDecl &Field);

/// Says how the matrices of a declaration lie, if it does not say so itself.
struct MatrixOrder {
  bool isRowMajor(const DeclaratorDecl &D) const;

  bool Default = false;
  /// No modifier and no pragma overrides the default.
  bool IsFixed = false;
  /// Each `#pragma pack_matrix`.
  std::vector<std::pair<SourceLocation, bool>> Pragmas = {};
};

/// Describes data, in which a bool is a word if there is a \p Rule. Resources
/// and empty members are left out.
llvm::spirv::DataType describe(const ASTContext &Context, QualType Ty,
                               const MatrixOrder &Order, bool IsRowMajor,
                               llvm::spirv::Packing Rule);

} // namespace clang::shader

#endif // STRUT_CLANG_AST_HLSLTYPES_H

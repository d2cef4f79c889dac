//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The types of the CIR dialect.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRTYPES_H
#define STRUT_CLANG_CIR_DIALECT_IR_CIRTYPES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Types.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

namespace cir {

/// What a member of a record is for.
enum class MemberRole : uint8_t {
  Data,
  Pad,
  /// It is declared, but holds nothing: unnamed bit-fields, say.
  Empty,
  /// The storage unit of some bit-fields.
  BitField,
};

/// What stands between the braces of a struct or union.
struct RecordBody {
  llvm::ArrayRef<mlir::Type> members;
  /// What follows a union's storage, or null.
  mlir::Type padding;
  bool packed = false;
  /// Some members of a struct are padding.
  bool padded = false;
  bool isClass = false;
  /// One for each member, or none if all would be `Data`. A `padded` record
  /// without them does not say which members are the padding.
  llvm::ArrayRef<MemberRole> roles = {};
  /// For each member its `BitFieldType` or null, or none if all would be null.
  llvm::ArrayRef<mlir::Type> bitFields = {};

  mlir::Type getBitFields(unsigned index) const {
    return bitFields.empty() ? mlir::Type() : bitFields[index];
  }
  MemberRole getRole(unsigned index) const {
    return roles.empty() ? MemberRole::Data : roles[index];
  }

  bool operator==(const RecordBody &other) const {
    return members == other.members && padding == other.padding &&
           packed == other.packed && padded == other.padded &&
           isClass == other.isClass && roles == other.roles &&
           bitFields == other.bitFields;
  }
};

namespace detail {
struct RecordTypeStorage;
} // namespace detail

/// What `StructType` and `UnionType` have in common.
class RecordType : public mlir::Type {
public:
  using Type::Type;
  static bool classof(mlir::Type type);

  /// Returns null for an unnamed record.
  mlir::StringAttr getName() const;
  bool isUnion() const;
  bool isComplete() const;
  const RecordBody &getBody() const;
  llvm::ArrayRef<mlir::Type> getMembers() const { return getBody().members; }

  /// Gives a named record its body. Fails if it already has another.
  llvm::LogicalResult complete(const RecordBody &body);
};

} // namespace cir

#define GET_TYPEDEF_CLASSES
#include "clang/CIR/Dialect/IR/CIRTypes.h.inc"

namespace cir {

/// Returns whether an object can have \p type. Void, functions and incomplete
/// records have no values.
bool isValueType(mlir::Type type);

/// Returns the format of a floating-point type, and null for any other.
const llvm::fltSemantics *getFloatSemantics(mlir::Type type);
inline bool isFloat(mlir::Type type) { return getFloatSemantics(type); }

inline bool isMemberPointer(mlir::Type type) {
  return mlir::isa<DataMemberType, MethodType>(type);
}

/// Returns the element type of a vector, and any other type as it is.
inline mlir::Type getScalarType(mlir::Type type) {
  auto vector = mlir::dyn_cast<VectorType>(type);
  return vector ? vector.getElementType() : type;
}

/// Returns whether \p type is a signed integer, or a vector of them.
inline bool isSigned(mlir::Type type) {
  auto integer = mlir::dyn_cast<IntType>(getScalarType(type));
  return integer && integer.isSigned();
}

/// Returns the type that \p pointer, a value of pointer type, points to.
inline mlir::Type getPointee(mlir::Value pointer) {
  return mlir::cast<PointerType>(pointer.getType()).getPointee();
}

} // namespace cir

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRTYPES_H

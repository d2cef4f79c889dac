//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The CIR types that C types become, and where each field is in them.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_TYPES_TYPEGEN_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_TYPES_TYPEGEN_H

#include "clang/AST/ASTContext.h"
#include "clang/CIR/Dialect/IR/CIRAttrs.h"
#include "clang/CIR/Dialect/IR/CIRLayout.h"
#include "llvm/ADT/StringMap.h"

namespace clang::CIRGen {

class ModuleGen;

struct FieldInfo {
  /// The member that is the field, or the bit-field's storage unit, and its
  /// offset in bytes.
  unsigned index = 0;
  uint64_t offset = 0;
  mlir::StringAttr name;
  /// Null unless this is a bit-field.
  cir::BitfieldInfoAttr bits;
  /// An empty class that takes no room has only its offset.
  bool hasMember = true;
};

/// Returns whether an expression of \p type is emitted into memory. Complex
/// numbers and vectors are scalars here, and matrices are not.
inline bool isAggregate(QualType type) {
  if (const auto *atomic = type->getAs<AtomicType>())
    type = atomic->getValueType();
  return type->isRecordType() || type->isArrayType() || type->isMatrixType();
}

/// Returns the types of the parameters, and of the size that follows each one
/// with `pass_object_size`.
llvm::SmallVector<QualType, 8> getPassedTypes(ASTContext &ast,
                                              const FunctionType *type);

class TypeGen {
public:
  explicit TypeGen(ModuleGen &module);

  /// A variable-length array gives the type of its fixed-size elements. An
  /// atomic type gives that of its value, in a struct with padding if needed.
  mlir::Type get(QualType type);
  /// Like `get`, but null for void.
  mlir::Type getResult(QualType type) {
    return type->isVoidType() ? mlir::Type() : get(type);
  }
  /// Returns the type of the address of an object of \p type.
  cir::PointerType getPointerTo(QualType type);
  cir::IntType getInt(unsigned width, bool isSigned) const;
  mlir::Type getFloat(const llvm::fltSemantics &format) const;
  /// Not for bit-fields of width zero, which have no member.
  const FieldInfo &getField(const FieldDecl *field);
  /// Returns the member of \p derived that is \p base, if that has room of its
  /// own.
  std::optional<unsigned> getBaseMember(const RecordDecl *derived,
                                        const CXXRecordDecl *base,
                                        bool isVirtual);
  /// Return the type of the bytes that a class has to itself, as a base and as
  /// a member with `no_unique_address`. Other objects may lie in the rest.
  mlir::Type getBaseType(const CXXRecordDecl *decl);
  mlir::Type getOverlappingType(const CXXRecordDecl *decl);
  /// Returns whether zero-initialisation makes every byte zero.
  bool isZeroInitializable(QualType type);

  cir::Layout layout;
  mlir::Type intType, sizeType, ptrDiffType;

private:
  mlir::Type declare(QualType type);
  mlir::Type convert(const Type *type);
  mlir::Type convertBuiltin(const BuiltinType *type);
  mlir::Type convertFunction(const FunctionType *type);
  mlir::Type declareRecord(const RecordDecl *decl);
  unsigned getAddressSpace(QualType pointee) const;
  mlir::Type getSized(QualType type);
  void completeRecord(const RecordDecl *decl);
  mlir::Type getTrimmed(const CXXRecordDecl *decl, uint64_t size,
                        llvm::StringRef suffix);

  ModuleGen &module;
  const unsigned programSpace;
  llvm::DenseMap<const Type *, mlir::Type> cache;
  llvm::DenseMap<const FieldDecl *, FieldInfo> fields;
  /// By the derived class, the base, and whether that is virtual.
  llvm::DenseMap<std::tuple<const Decl *, const Decl *, unsigned>, unsigned>
      bases;
  llvm::DenseMap<std::pair<mlir::Type, uint64_t>, mlir::Type> trimmed;
  llvm::DenseMap<const Decl *, bool> zeroInitializable;
  llvm::StringMap<unsigned> nameCounts;
  /// Records that have been named, and have yet to get their members.
  llvm::SmallVector<const RecordDecl *> pending;
  friend class RecordBuilder;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_TYPES_TYPEGEN_H

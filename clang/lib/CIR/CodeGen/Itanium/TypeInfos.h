//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The `std::type_info` objects that `typeid`, `dynamic_cast` and exceptions
// use.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_TYPEINFOS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_TYPEINFOS_H

#include "Module/ModuleGen.h"

namespace clang::CIRGen {

class TypeInfos {
public:
  explicit TypeInfos(ModuleGen &module);

  /// Qualifiers of \p type itself do not count.
  Symbol get(QualType type);
  /// Notes that the module defines the virtual table of \p decl.
  void noteVTable(const CXXRecordDecl *decl);

private:
  using Fields = llvm::SmallVector<mlir::Attribute, 8>;

  bool isDefinedElsewhere(QualType type) const;
  cir::GlobalLinkageKind getLinkage(QualType type) const;
  mlir::TypedAttr getAddress(Symbol symbol, int64_t offset = 0) const;
  /// Adds what follows the name, and returns the class that has such fields.
  llvm::StringRef addDetails(QualType type, Fields &fields);
  llvm::StringRef addBases(const CXXRecordDecl *decl, Fields &fields);
  void addPointee(QualType type, Fields &fields);
  Symbol addName(QualType type, cir::GlobalLinkageKind linkage);

  ModuleGen &module;
  const mlir::Type pointerType, flagsType;
  llvm::DenseMap<const Type *, Symbol> known;
  bool isEmittingFundamentals = false;
};

/// Returns the `offset_hint` of a `dynamic_cast` from \p source to \p target.
int64_t getOffsetHint(ASTContext &ast, const CXXRecordDecl *source,
                      const CXXRecordDecl *target);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_TYPEINFOS_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Puts arrays and records together from the constants of their parts.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_CONSTANTPARTS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_CONSTANTPARTS_H

#include "ModuleGen.h"

namespace clang::CIRGen {

/// Returns null unless \p type is an integer or a bool.
mlir::TypedAttr getIntegerConstant(mlir::Type type, const llvm::APSInt &value);
mlir::TypedAttr getBytesConstant(cir::ArrayType type, llvm::StringRef bytes);
/// The elements that \p elements lacks are zero.
mlir::TypedAttr getArrayConstant(cir::ArrayType type,
                                 llvm::ArrayRef<mlir::Attribute> elements);
/// Returns the elements that an array constant spells out.
llvm::SmallVector<mlir::Attribute, 0> getElements(mlir::TypedAttr value);
/// Returns \p value as \p type, which is its own or one that `getTrimmed` gave.
mlir::TypedAttr trimConstant(ModuleGen &module, mlir::TypedAttr value,
                             mlir::Type type);
mlir::TypedAttr addAtomicPadding(ModuleGen &module, mlir::TypedAttr value,
                                 QualType type);

/// The members of a record constant, while its parts are given their values.
class RecordConstant {
public:
  /// Fields that get no value keep that in \p base, or else are zero.
  RecordConstant(ModuleGen &module, const RecordDecl *decl,
                 mlir::TypedAttr base = {});

  mlir::TypedAttr get(const FieldDecl *field);
  /// These return false if \p value is null, or cannot be in a bit-field.
  bool set(const FieldDecl *field, mlir::TypedAttr value);
  bool setBase(const CXXRecordDecl *base, bool isVirtual,
               mlir::TypedAttr value);
  /// Does nothing if a base holds the pointer.
  void setVPtr(llvm::function_ref<mlir::TypedAttr()> getValue);
  mlir::TypedAttr finish();

private:
  ModuleGen &module;
  const RecordDecl *decl;
  cir::RecordType type;
  llvm::SmallVector<mlir::Attribute> members;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_CONSTANTPARTS_H

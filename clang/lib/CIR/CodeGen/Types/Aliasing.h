//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Type-based alias information, with the tree of types that stock Clang builds,
// so that objects from the two can be optimised together at link time.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_TYPES_ALIASING_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_TYPES_ALIASING_H

#include "clang/AST/Type.h"
#include "clang/CIR/Dialect/IR/CIRAttrs.h"

namespace clang::CIRGen {

class ModuleGen;

/// How a place was reached.
struct AccessPath {
  /// The outermost struct that it is known to be a part of, and its offset
  /// there.
  const RecordDecl *base = nullptr;
  uint64_t offset = 0;
  /// It is in a union, or has the attribute `may_alias`.
  bool mayAlias = false;
};

class Aliasing {
public:
  explicit Aliasing(ModuleGen &module);

  bool isEnabled() const { return !!anyByte; }
  static bool hasMayAlias(QualType type);
  /// Returns the tag of an access, or null if the module has none.
  cir::MDNodeAttr getTag(QualType type, const AccessPath &path);
  /// The same for an object's pointer to its virtual table.
  cir::MDNodeAttr getVPtrTag();
  /// Returns the `tbaa.struct` node for a copy of \p type, or null.
  cir::MDNodeAttr getCopyTag(QualType type);

private:
  cir::MDNodeAttr getScalarNode(llvm::StringRef name, cir::MDNodeAttr parent);
  cir::MDNodeAttr getTypeNode(QualType type);
  cir::MDNodeAttr createTypeNode(const Type *type);
  cir::MDNodeAttr getPointerNode(const Type *type);
  cir::MDNodeAttr getStructNode(const RecordDecl *record);
  /// Returns false if there is a class with bases, which stock Clang copies
  /// with no tags.
  bool collectFields(QualType type, uint64_t offset, bool mayAlias,
                     llvm::SmallVectorImpl<mlir::Attribute> &fields);

  ModuleGen &module;
  cir::MDNodeAttr anyByte;
  llvm::DenseMap<const void *, cir::MDNodeAttr> nodes, copyTags;
  llvm::DenseMap<std::tuple<const void *, mlir::Attribute, uint64_t>,
                 cir::MDNodeAttr>
      tags;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_TYPES_ALIASING_H

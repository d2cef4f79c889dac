//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Describes C's types to the debugger.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGTYPES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGTYPES_H

#include "DebugRecords.h"
#include "DebugTable.h"
#include "clang/AST/Type.h"

namespace clang::CIRGen {

class DebugTypes {
public:
  DebugTypes(ModuleGen &module, DebugTable &table)
      : module(module), table(table), records(module, table, *this) {}

  /// Returns null for void.
  DebugID get(QualType type);
  /// Returns the type that a function has in line tables.
  DebugID getEmptySignature();
  /// Returns the type of \p function, with `this` if it takes one.
  DebugID getSignature(const FunctionDecl *function);
  /// Returns the node of what \p decl is declared in, or null for the file.
  DebugID getScope(const Decl *decl) {
    return getContext(decl->getDeclContext());
  }
  DebugID getContext(const DeclContext *context);
  /// Returns the alignment in bits if an attribute asks for it, or else zero.
  uint64_t getRequiredAlign(QualType type) const;
  /// Adds the members of every record so far, and the lists of \p unit.
  void finish(DebugID unit);
  /// Keeps \p type even if no variable has it.
  void retain(QualType type);

  ModuleGen &module;
  DebugTable &table;
  DebugRecords records;

  /// The subprograms of the definitions, which are the scope of local types.
  llvm::DenseMap<const DeclContext *, DebugID> functions;
  /// The variables that hold the lengths of variable-length arrays.
  llvm::DenseMap<const Expr *, DebugID> lengths;

private:
  DebugID convert(QualType type);
  DebugID convertBasic(const Type *type, StringRef name);
  DebugID convertPointer(const PointerType *type);
  DebugID convertMemberPointer(const MemberPointerType *type);
  /// \p self is the type of `this`, or null.
  DebugID convertFunction(const FunctionType *type, QualType self = {});
  DebugID convertArray(const ArrayType *type);
  DebugID convertVector(const VectorType *type);
  DebugID convertTypedef(const TypedefNameDecl *decl);
  DebugID convertTag(const TagDecl *decl);
  DebugID convertEnum(const EnumDecl *decl, DebugTable::Node &node);
  DebugID wrap(unsigned tag, QualType base);

  DebugID emptySignature;
  llvm::DenseMap<QualType, DebugID> cache;
  llvm::DenseMap<QualType, DebugID> selves;
  /// The nodes of tags and of namespaces.
  llvm::DenseMap<const Decl *, DebugID> tags;
  SmallVector<mlir::Attribute, 0> enums;
  llvm::SetVector<mlir::Attribute> retained;
};

unsigned getReferenceFlags(RefQualifierKind qualifier);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGTYPES_H

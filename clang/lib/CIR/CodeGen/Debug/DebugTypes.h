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

#include "DebugTable.h"
#include "clang/AST/Type.h"

namespace clang::CIRGen {

class DebugTypes {
public:
  DebugTypes(ModuleGen &module, DebugTable &table)
      : module(module), table(table) {}

  /// Returns null for void.
  DebugID get(QualType type);
  /// Returns the type that a function has in line tables.
  DebugID getEmptySignature();
  /// Adds the members of every record so far, and the lists of \p unit.
  void finish(DebugID unit);
  /// Keeps \p type even if no variable has it.
  void retain(QualType type);

  /// The subprograms of the definitions, which are the scope of local types.
  llvm::DenseMap<const DeclContext *, DebugID> functions;
  /// The variables that hold the lengths of variable-length arrays.
  llvm::DenseMap<const Expr *, DebugID> lengths;

private:
  DebugID convert(QualType type);
  DebugID convertBasic(const Type *type, StringRef name);
  DebugID convertPointer(const PointerType *type);
  DebugID convertFunction(const FunctionType *type);
  DebugID convertArray(const ArrayType *type);
  DebugID convertVector(const VectorType *type);
  DebugID convertTypedef(const TypedefNameDecl *decl);
  DebugID convertTag(const TagDecl *decl);
  DebugID convertMember(const FieldDecl *field, DebugID record);
  DebugID wrap(unsigned tag, QualType base);
  DebugID getScope(const Decl *decl);
  uint64_t getRequiredAlign(QualType type) const;

  ModuleGen &module;
  DebugTable &table;
  DebugID emptySignature;
  llvm::DenseMap<QualType, DebugID> cache;
  llvm::DenseMap<const TagDecl *, DebugID> tags;
  /// Members wait, since they may name their record, and chains can be long.
  SmallVector<std::pair<const RecordDecl *, DebugID>, 0> records;
  SmallVector<mlir::Attribute, 0> enums;
  llvm::SetVector<mlir::Attribute> retained;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGTYPES_H

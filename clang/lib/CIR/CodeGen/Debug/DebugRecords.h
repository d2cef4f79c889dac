//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares the debug nodes of the members of structs, unions and classes.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGRECORDS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGRECORDS_H

#include "DebugTable.h"
#include "clang/AST/DeclCXX.h"

namespace clang::CIRGen {
class DebugTypes;

class DebugRecords {
public:
  DebugRecords(ModuleGen &module, DebugTable &table, DebugTypes &types)
      : module(module), table(table), types(types) {}

  /// Members wait, since they may name their record, and chains can be long.
  void defer(const RecordDecl *record, DebugID id) {
    pending.emplace_back(record, id);
  }
  /// Adds the members of every record that this unit is to describe.
  void finish();

  /// Notes that this unit defines a constructor or the virtual table.
  void noteConstructor(const CXXRecordDecl *record) {
    constructed.insert(record->getCanonicalDecl());
  }
  void noteVTable(const CXXRecordDecl *record) {
    withVTable.insert(record->getCanonicalDecl());
  }

  /// These return the node that declares a member in its class.
  DebugID getMethod(const CXXMethodDecl *method);
  DebugID getStaticMember(const VarDecl *variable);

private:
  bool isDescribedElsewhere(const CXXRecordDecl *record) const;
  void complete(const RecordDecl *record, DebugID id);
  DebugID convertField(const FieldDecl *field, DebugID record);
  DebugID convertBase(const CXXRecordDecl *derived,
                      const CXXBaseSpecifier &base, DebugID record);
  DebugID convertVPtr(const CXXRecordDecl *decl, DebugID record);
  bool isListed(const CXXMethodDecl *method) const;

  ModuleGen &module;
  DebugTable &table;
  DebugTypes &types;
  SmallVector<std::pair<const RecordDecl *, DebugID>, 0> pending;
  llvm::DenseSet<const Decl *> constructed, withVTable;
  llvm::DenseMap<const Decl *, DebugID> members;
  DebugID vptrType;
};

/// Returns the flags for how \p decl may be used, if it is a member of a class.
unsigned getAccessFlags(const Decl *decl);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGRECORDS_H

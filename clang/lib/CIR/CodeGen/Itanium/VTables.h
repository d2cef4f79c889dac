//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Virtual tables, and the tables of them that constructors of bases are given.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_VTABLES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_VTABLES_H

#include "Module/ModuleGen.h"
#include "clang/AST/VTTBuilder.h"
#include "clang/AST/VTableBuilder.h"

namespace clang::CIRGen {

class VTables {
public:
  explicit VTables(ModuleGen &module);

  /// These are defined in the module unless another file is sure to have them.
  Symbol getVTable(const CXXRecordDecl *decl);
  Symbol getVTT(const CXXRecordDecl *decl);
  /// Shows the optimiser the tables that are defined elsewhere, where it can.
  /// All functions must have been emitted.
  void addCopies();
  bool isDefinedElsewhere(const CXXRecordDecl *decl) const;
  /// Returns the linkage of a class's tables and type information.
  cir::GlobalLinkageKind getLinkage(const CXXRecordDecl *decl) const;

  /// Returns the constant that \p base points to in a complete \p decl.
  mlir::TypedAttr getAddressPoint(const CXXRecordDecl *decl,
                                  BaseSubobject base);
  /// Returns the place of a virtual function after the address point.
  int64_t getIndex(GlobalDecl method) {
    return context.getMethodVTableIndex(method);
  }
  /// Returns the place, before the address point, of the offset to \p base.
  int64_t getIndex(const CXXRecordDecl *decl, const CXXRecordDecl *base);
  const VTTBuilder &getVTTLayout(const CXXRecordDecl *decl);

  ItaniumVTableContext &context;

private:
  cir::GlobalOp declare(llvm::StringRef name, mlir::Type type,
                        const CXXRecordDecl *decl);
  mlir::Type getType(const VTableLayout &layout);
  mlir::TypedAttr emitEntry(const VTableComponent &entry,
                            const ThunkInfo *thunk, const CXXRecordDecl *owner);
  mlir::TypedAttr emitGroup(const VTableLayout &layout,
                            const CXXRecordDecl *owner);
  void define(cir::GlobalOp op, const VTableLayout &layout,
              const CXXRecordDecl *owner);
  bool canCopy(const CXXRecordDecl *decl);
  void defineVTT(const CXXRecordDecl *decl, cir::GlobalOp op);

  ModuleGen &module;
  const mlir::Type entryType;
  llvm::DenseMap<const Decl *, Symbol> vtables, vtts;
  llvm::SmallVector<const CXXRecordDecl *, 0> declared;
  llvm::DenseMap<const Decl *, std::unique_ptr<VTTBuilder>> vttLayouts;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_VTABLES_H

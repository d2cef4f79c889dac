//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The lives of objects: construction, destruction, and temporaries.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_CXX_OBJECTS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_CXX_OBJECTS_H

#include "Expr/Calls.h"

namespace clang::CIRGen {

/// A place with the extent `Base` gets the constructor's variant for a base.
void emitConstruction(FunctionGen &f, const CXXConstructExpr *e,
                      const Place &dest);
void emitConstruction(FunctionGen &f, const CXXInheritedCtorInitExpr *e,
                      const Place &dest);
/// Returns whether the copy or move operation \p method just copies bytes.
bool copiesBytes(const CXXMethodDecl *method);
/// Copies the data of \p source, as a trivial assignment operator does.
void assignTrivially(FunctionGen &f, Place dest, const Place &source);

/// Destroys a complete object or an array, if \p type needs that.
void emitDestroy(FunctionGen &f, Address object, QualType type);
CleanupHandle pushDestroy(FunctionGen &f, Address object, QualType type,
                          cir::CleanupKind kind = cir::CleanupKind::All);
/// Calls a variant of a destructor. \p vtt is null unless that takes one.
void callDestructor(FunctionGen &f, GlobalDecl variant, Value object,
                    Value vtt = {});

Place emitTemporary(FunctionGen &f, const MaterializeTemporaryExpr *e);

/// The parts of an object that is being initialised. If control leaves before
/// the end of this one's life, those that exist are destroyed.
class PartialObject {
public:
  explicit PartialObject(FunctionGen &f) : f(f) {}
  PartialObject(const PartialObject &) = delete;
  ~PartialObject();

  void add(const Place &part);

private:
  FunctionGen &f;
  llvm::SmallVector<CleanupHandle, 4> cleanups;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_CXX_OBJECTS_H

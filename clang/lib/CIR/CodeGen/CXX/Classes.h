//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The ways from an object to its bases, to what it is a base of, and to its
// virtual table.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_CXX_CLASSES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_CXX_CLASSES_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

/// Returns the object of the current method, whose class is \p record.
Place getThis(FunctionGen &f, const CXXRecordDecl *record);
/// Returns a direct or a virtual base. Only a complete object has its virtual
/// bases where this looks.
Place getDirectBase(FunctionGen &f, const Place &derived,
                    const CXXRecordDecl *base, bool isVirtual);
/// Returns the virtual \p base of an object of any dynamic type.
Address getVirtualBase(FunctionGen &f, Address object,
                       const CXXRecordDecl *derived, const CXXRecordDecl *base);
/// Returns the sum of the offsets along the \p path of a cast from \p derived.
CharUnits getPathOffset(ASTContext &ast, const CXXRecordDecl *derived,
                        llvm::ArrayRef<const CXXBaseSpecifier *> path);

/// These apply \p e to an object, or to what a pointer points to.
Place convertToBase(FunctionGen &f, const CastExpr *e, const Place &derived);
Value convertToDerived(FunctionGen &f, const CastExpr *e, Value base);
Value emitDynamicCast(FunctionGen &f, const CastExpr *e, Value object);
Place emitTypeId(FunctionGen &f, const CXXTypeidExpr *e);

Value loadVPtr(FunctionGen &f, Address object);
void storeVPtr(FunctionGen &f, Value vptr, Address object);
/// Returns \p object, moved by the offset at \p index in its virtual table.
Value moveByTable(FunctionGen &f, Address object, int64_t index);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_CXX_CLASSES_H

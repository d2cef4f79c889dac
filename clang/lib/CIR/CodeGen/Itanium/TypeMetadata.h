//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares what tells link-time optimisation which virtual tables a call can
// use.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_TYPEMETADATA_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_TYPEMETADATA_H

#include "Function/FunctionGen.h"
#include "clang/AST/VTableBuilder.h"

namespace clang::CIRGen {

/// Says which classes each address point in \p group, a table of \p owner, is
/// for.
void addTypeMetadata(ModuleGen &module, cir::GlobalOp group,
                     const CXXRecordDecl *owner, const VTableLayout &layout);

/// Promises that \p vptr is an address point for \p record.
void assumeTableOf(FunctionGen &f, Value vptr, const CXXRecordDecl *record);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_TYPEMETADATA_H

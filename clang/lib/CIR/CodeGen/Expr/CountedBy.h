//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What `counted_by` and `sized_by` say of a struct and its members.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_COUNTEDBY_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_COUNTEDBY_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

/// Returns \p e if it names an array or a pointer that another field counts.
const MemberExpr *asCountedMember(const Expr *e);
/// Returns the field that counts \p member.
Place emitCount(FunctionGen &f, const MemberExpr *member);
/// Like `emitCount`, for a flexible \p member that has been emitted as \p
/// array.
Address getCountBefore(FunctionGen &f, const MemberExpr *member, Address array);
/// Returns how many bytes lie behind the pointer \p e, or null if no count
/// says.
Value tryCountedSize(FunctionGen &f, const Expr *e);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_COUNTEDBY_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `new` and `delete`.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_CXX_NEWDELETE_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_CXX_NEWDELETE_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

Value emitNew(FunctionGen &f, const CXXNewExpr *e);
void emitDelete(FunctionGen &f, const CXXDeleteExpr *e);
/// Emits `__builtin_operator_new` or `__builtin_operator_delete`.
Value emitAllocatorCall(FunctionGen &f, const CallExpr *e, bool isDelete);

/// A call of an `operator delete` that has no placement arguments.
struct Deallocation {
  const FunctionDecl *function;
  Value pointer;
  /// What was allocated, or for an array its element.
  QualType type;
  /// How many bytes that took, or null for the size of the type.
  Value size = {};
};
void emitDeallocation(FunctionGen &f, const Deallocation &deallocation);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_CXX_NEWDELETE_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Calls that have an object: direct, virtual, or through a pointer to a member.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_CXX_METHODS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_CXX_METHODS_H

#include "Expr/Calls.h"

namespace clang::CIRGen {

/// Returns whether \p e passes a `this`, or calls a pseudo-destructor.
bool isMethodCall(const CallExpr *e);
Value emitMethodCall(FunctionGen &f, const CallExpr *e, const Place &dest);

/// Returns the overrider of \p method that the table of \p object names.
Callee getVirtualCallee(FunctionGen &f, GlobalDecl method, Address object);
/// Returns the argument that is the `this` of \p callee.
Argument getThisArgument(const Callee &callee, Value object);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_CXX_METHODS_H

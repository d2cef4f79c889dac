//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the language does with the types and functions of the standard library.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_CXX_LIBRARY_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_CXX_LIBRARY_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

void emitInitializerList(FunctionGen &f, const CXXStdInitializerListExpr *e,
                         const Place &dest);
void emitThreeWayComparison(FunctionGen &f, const BinaryOperator *e,
                            const Place &dest);
/// Emits `std::move` or one like it, whose builtin ID is \p id. Returns null
/// for any other builtin.
Value emitLibraryBuiltin(FunctionGen &f, const CallExpr *e, unsigned id);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_CXX_LIBRARY_H

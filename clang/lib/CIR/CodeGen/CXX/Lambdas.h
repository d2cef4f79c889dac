//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lambdas: their objects, and how their bodies reach what they have captured.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_CXX_LAMBDAS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_CXX_LAMBDAS_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

void emitClosure(FunctionGen &f, const LambdaExpr *e, const Place &dest);
/// Makes the captures visible in a call operator whose parameters are emitted.
void bindCaptures(FunctionGen &f);
/// Emits the body of the function that a lambda converts to.
void emitStaticInvoker(FunctionGen &f, mlir::ValueRange arguments);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_CXX_LAMBDAS_H

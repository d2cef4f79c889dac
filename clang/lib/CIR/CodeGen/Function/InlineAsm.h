//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Inline assembly.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_INLINEASM_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_INLINEASM_H

#include "FunctionGen.h"

namespace clang::CIRGen {

void emitAsm(FunctionGen &f, const GCCAsmStmt *s);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_INLINEASM_H

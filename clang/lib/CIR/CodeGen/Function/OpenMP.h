//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// OpenMP under `-fopenmp-simd`, where one thread runs everything.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_OPENMP_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_OPENMP_H

#include "FunctionGen.h"

namespace clang::CIRGen {

/// Emits \p s in the current block, which is to end after it.
void emitSerialDirective(FunctionGen &f, const OMPExecutableDirective *s);
/// Emits what OpenMP evaluates once of the head of \p loop, and returns the
/// loop to emit in its place. The current block is to end after that.
const Stmt *fixIterations(FunctionGen &f, const Stmt *loop,
                          const Expr *counter);
/// Returns whether \p decl is a directive that means nothing to one thread.
bool isIdleDirective(const ModuleGen &module, const Decl *decl);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_OPENMP_H

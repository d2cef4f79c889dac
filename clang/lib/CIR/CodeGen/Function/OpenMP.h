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
/// Returns whether \p decl is a directive that means nothing to one thread.
bool isIdleDirective(const ModuleGen &module, const Decl *decl);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_OPENMP_H

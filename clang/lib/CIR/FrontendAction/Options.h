//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The languages and flags that `-fclangir` refuses, or that change its steps.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_FRONTENDACTION_OPTIONS_H
#define STRUT_CLANG_LIB_CIR_FRONTENDACTION_OPTIONS_H

namespace clang {
class CodeGenOptions;
class CompilerInstance;
} // namespace clang

namespace cir {

/// Reports the first language or flag of the job whose effect CIRGen does not
/// have. Returns whether there is none.
bool checkOptions(clang::CompilerInstance &compiler);

/// Returns whether the job makes a profile of any kind, or reads one.
bool usesProfile(const clang::CodeGenOptions &opts);

/// Returns whether the job runs the optimisations that stock Clang lacks.
bool allowsOwnOptimizations(const clang::CompilerInstance &compiler);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_FRONTENDACTION_OPTIONS_H

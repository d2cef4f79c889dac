//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The languages and flags that `-fclangir` refuses.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_FRONTENDACTION_OPTIONS_H
#define STRUT_CLANG_LIB_CIR_FRONTENDACTION_OPTIONS_H

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cir {

/// Reports the first language or flag of the job whose effect CIRGen does not
/// have. Returns whether there is none.
bool checkOptions(clang::CompilerInstance &compiler);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_FRONTENDACTION_OPTIONS_H

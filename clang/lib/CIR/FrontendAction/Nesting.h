//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The limits on how deeply C may nest. The parser, Sema and CIRGen all recurse,
// and the limits keep them well inside the stack of `runOnLargeStack`.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_FRONTENDACTION_NESTING_H
#define STRUT_CLANG_LIB_CIR_FRONTENDACTION_NESTING_H

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cir {

/// Makes the parse that is about to start end with an error at a limit.
void limitNesting(clang::CompilerInstance &compiler);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_FRONTENDACTION_NESTING_H

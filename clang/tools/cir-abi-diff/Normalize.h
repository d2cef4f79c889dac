//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares the step that takes from two modules of C++ what is a matter of
// choice.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_CIR_ABI_DIFF_NORMALIZE_H
#define STRUT_CLANG_TOOLS_CIR_ABI_DIFF_NORMALIZE_H

#include "llvm/IR/Module.h"

namespace strut::abidiff {

/// With \p WithBodies, the functions are to be compared too.
void makeComparable(llvm::Module &Classic, llvm::Module &CIR, bool WithBodies);

} // namespace strut::abidiff

#endif // STRUT_CLANG_TOOLS_CIR_ABI_DIFF_NORMALIZE_H

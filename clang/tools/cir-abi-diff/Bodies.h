//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds where one function's body, as CIR gives it, promises more than classic
// CodeGen's or does something else.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_CIR_ABI_DIFF_BODIES_H
#define STRUT_CLANG_TOOLS_CIR_ABI_DIFF_BODIES_H

#include "Compare.h"

namespace strut::abidiff {

/// Both bodies are simplified on the way. With \p BothWays, a promise that CIR
/// leaves out counts as well. A difference has no position if the fact has
/// none.
std::vector<Difference> compareBodies(llvm::Function &Classic,
                                      llvm::Function &CIR, bool BothWays);

} // namespace strut::abidiff

#endif // STRUT_CLANG_TOOLS_CIR_ABI_DIFF_BODIES_H

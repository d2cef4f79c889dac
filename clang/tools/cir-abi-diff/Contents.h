//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Compares the initial values of two variables, whose LLVM types may differ.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_CIR_ABI_DIFF_CONTENTS_H
#define STRUT_CLANG_TOOLS_CIR_ABI_DIFF_CONTENTS_H

#include "llvm/IR/GlobalVariable.h"

namespace strut::abidiff {

/// Describes what each holds at the first place where they differ. Padding and
/// undefined bytes count as zeros, as they do in an object file.
std::optional<std::pair<std::string, std::string>>
findDifferentContents(const llvm::GlobalVariable &A,
                      const llvm::GlobalVariable &B);

} // namespace strut::abidiff

#endif // STRUT_CLANG_TOOLS_CIR_ABI_DIFF_CONTENTS_H

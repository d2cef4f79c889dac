//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The differences that Strut has on purpose.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_CIR_ABI_DIFF_ACCEPTED_H
#define STRUT_CLANG_TOOLS_CIR_ABI_DIFF_ACCEPTED_H

#include "Compare.h"

namespace strut::abidiff {

/// Returns why \p D is no fault, or an empty string if it may be one.
llvm::StringRef getAcceptance(const ClassicModule &Classic,
                              const Difference &D);

/// Returns why two signatures that differ agree all the same, or an empty
/// string. Both are functions, or both are calls.
llvm::StringRef getAcceptance(const llvm::Module &Classic,
                              const llvm::Value &InClassic,
                              const llvm::Value &InCIR);

} // namespace strut::abidiff

#endif // STRUT_CLANG_TOOLS_CIR_ABI_DIFF_ACCEPTED_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds the symbols and calls on which two modules disagree.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_CIR_ABI_DIFF_COMPARE_H
#define STRUT_CLANG_TOOLS_CIR_ABI_DIFF_COMPARE_H

#include "Compile.h"
#include "Forms.h"

namespace strut::abidiff {

struct Difference {
  /// "function", "global" or "call".
  llvm::StringRef Kind;
  /// The symbol or the callee. It is empty for an indirect call.
  std::string Name;
  /// The function that a call is in.
  std::string Caller;
  SourceLine Where;
  /// A form is empty if that module lacks the symbol.
  std::string Classic, CIR;
};

/// Returns the differences in the order of their source lines.
std::vector<Difference> compare(const ClassicModule &Classic,
                                const llvm::Module &CIR,
                                const FormWriter &Writer);

} // namespace strut::abidiff

#endif // STRUT_CLANG_TOOLS_CIR_ABI_DIFF_COMPARE_H

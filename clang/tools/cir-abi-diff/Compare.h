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
  /// "module", "function", "global", or the kind of a fact in a body.
  llvm::StringRef Kind;
  /// The symbol, the callee or the operation, if there is one.
  std::string Name;
  /// The function whose body it is in.
  std::string Caller;
  SourceLine Where;
  /// A form is empty if that module lacks the thing.
  std::string Classic, CIR;
  /// Why the difference is accepted, if it is.
  llvm::StringRef Acceptance = {};
};

struct CompareOptions {
  /// Hints count too, also those that only classic CodeGen gives.
  bool AllAttributes = false;
  /// Bodies, contents and all attributes count, and not only the ABI.
  bool Promises = false;
};

/// Returns the differences in the order of their source lines. Comparing
/// promises simplifies the functions of both modules.
std::vector<Difference> compare(const ClassicModule &Classic, llvm::Module &CIR,
                                CompareOptions Options);

} // namespace strut::abidiff

#endif // STRUT_CLANG_TOOLS_CIR_ABI_DIFF_COMPARE_H

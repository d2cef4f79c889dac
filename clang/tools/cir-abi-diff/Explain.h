//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Says in words how each function of a file is passed its arguments.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_CIR_ABI_DIFF_EXPLAIN_H
#define STRUT_CLANG_TOOLS_CIR_ABI_DIFF_EXPLAIN_H

#include "Compile.h"

namespace strut::abidiff {

struct ExplainedValue {
  std::string Name, Type;
  /// The `kind` of its classification.
  llvm::StringRef Kind;
  std::string Passing;
};

struct ExplainedFunction {
  std::string Name;
  SourceLine Where;
  ExplainedValue Result;
  std::vector<ExplainedValue> Parameters;
};

/// Explains the functions that the main file declares or defines. Returns
/// nothing after reporting an error.
std::optional<std::vector<ExplainedFunction>>
explain(clang::CompilerInstance &Compiler);

} // namespace strut::abidiff

#endif // STRUT_CLANG_TOOLS_CIR_ABI_DIFF_EXPLAIN_H

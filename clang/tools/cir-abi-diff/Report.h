//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Prints what was found for each target, as text or as JSON.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_CIR_ABI_DIFF_REPORT_H
#define STRUT_CLANG_TOOLS_CIR_ABI_DIFF_REPORT_H

#include "Compare.h"
#include "Explain.h"

namespace strut::abidiff {

struct TargetReport {
  std::string Triple;
  std::vector<Difference> Differences;
  /// Only for `--explain`, which compares nothing.
  std::optional<std::vector<ExplainedFunction>> Functions;
};

void printText(llvm::ArrayRef<TargetReport> Reports, llvm::raw_ostream &OS);
void printJSON(llvm::ArrayRef<TargetReport> Reports, llvm::raw_ostream &OS);

} // namespace strut::abidiff

#endif // STRUT_CLANG_TOOLS_CIR_ABI_DIFF_REPORT_H

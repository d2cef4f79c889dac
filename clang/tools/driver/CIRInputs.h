//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Teaches the stock driver to compile CIR and core MLIR. It would give such a
// file to the linker, so it is shown one as LLVM IR, which has the same phases,
// and the jobs that it builds are then corrected.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_DRIVER_CIRINPUTS_H
#define STRUT_CLANG_TOOLS_DRIVER_CIRINPUTS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

namespace clang::driver {
class Compilation;
} // namespace clang::driver

namespace strut {

class CIRInputs {
public:
  /// Finds the CIR inputs in a command line, and marks them `-x ir`.
  explicit CIRInputs(llvm::SmallVectorImpl<const char *> &Args);

  /// Marks the inputs `-x cir` or `-x mlir` in the jobs that read them.
  void restoreLanguage(clang::driver::Compilation &C) const;

private:
  /// The language of each.
  llvm::StringMap<const char *> Files;
};

} // namespace strut

#endif // STRUT_CLANG_TOOLS_DRIVER_CIRINPUTS_H

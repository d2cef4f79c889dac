//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `-fclangir-fallback`: stock CodeGen compiles a file that CIR refuses.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_DRIVER_FALLBACK_H
#define STRUT_CLANG_TOOLS_DRIVER_FALLBACK_H

#include "clang/Basic/LLVM.h"
#include "llvm/Support/MemoryBuffer.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace strut {

/// What the attempt through CIR leaves for the one without.
struct Fallback {
  bool IsNeeded = false;
  /// The main file, if it came through a pipe and cannot be read again.
  std::unique_ptr<llvm::MemoryBuffer> Source;

  /// If stock CodeGen can do the job of \p CI, holds its diagnostics back until
  /// it is known who does. After a refusal, all that it shows is one warning.
  /// Returns false after an error.
  bool watch(clang::CompilerInstance &CI);
  /// Makes \p CI, which has the same arguments, the second attempt.
  void prepare(clang::CompilerInstance &CI) const;
};

} // namespace strut

#endif // STRUT_CLANG_TOOLS_DRIVER_FALLBACK_H

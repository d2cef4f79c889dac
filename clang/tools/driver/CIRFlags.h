//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Takes the flags for CIR that Clang's option table lacks past that table.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_DRIVER_CIRFLAGS_H
#define STRUT_CLANG_TOOLS_DRIVER_CIRFLAGS_H

#include "clang/Basic/LLVM.h"
#include "clang/CIR/FrontendAction/CIRAction.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace clang::driver {
class Compilation;
} // namespace clang::driver

namespace strut {

class CIRFlags {
public:
  /// Takes the flags out of a command line of the driver or of -cc1.
  explicit CIRFlags(llvm::SmallVectorImpl<const char *> &Args);

  /// Gives the flags to each -cc1 job.
  void forward(clang::driver::Compilation &C) const;
  /// Returns whether the job of \p CI can honour the flags, or reports why not.
  bool check(clang::CompilerInstance &CI) const;
  static void printHelp();

  bool FallsBack = false;
  cir::StepOptions Steps;

private:
  bool parse(llvm::StringRef Arg);

  llvm::SmallVector<const char *> Taken;
  /// The value of `-emit-mlir=`.
  llvm::StringRef Dialects = "cir";
  /// A flag whose value is not the number that it should be.
  llvm::StringRef Invalid;
};

} // namespace strut

#endif // STRUT_CLANG_TOOLS_DRIVER_CIRFLAGS_H

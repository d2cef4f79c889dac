//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Takes the logical-pointer flags past Clang's option table, which lacks them.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_DRIVER_LOGICALPOINTERFLAGS_H
#define STRUT_CLANG_TOOLS_DRIVER_LOGICALPOINTERFLAGS_H

#include "clang/CodeGen/LogicalPointers.h"
#include "llvm/Option/OptTable.h"

namespace clang::driver {
class Compilation;
} // namespace clang::driver

namespace strut {

/// Returns which options a command line of the driver or of -cc1 can have.
llvm::opt::Visibility getOptionVisibility(llvm::ArrayRef<const char *> Args);

/// Removes the flags from a command line of the driver or of -cc1, and returns
/// what they ask for.
clang::LogicalPointerOptions
takeLogicalPointerFlags(llvm::SmallVectorImpl<const char *> &Args);

/// Gives the flags to each -cc1 job.
void forwardLogicalPointerFlags(const clang::LogicalPointerOptions &Opts,
                                clang::driver::Compilation &C);

/// Prints the flags as a section of --help.
void printLogicalPointerHelp();

} // namespace strut

#endif // STRUT_CLANG_TOOLS_DRIVER_LOGICALPOINTERFLAGS_H

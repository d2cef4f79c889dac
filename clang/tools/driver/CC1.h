//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The entry point of the compiler proper.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_DRIVER_CC1_H
#define STRUT_CLANG_TOOLS_DRIVER_CC1_H

#include "llvm/ADT/SmallVector.h"

namespace strut {

/// Runs a `clang -cc1...` command line, and returns its exit status.
int runCC1Tool(llvm::SmallVectorImpl<const char *> &Args);

} // namespace strut

#endif // STRUT_CLANG_TOOLS_DRIVER_CC1_H

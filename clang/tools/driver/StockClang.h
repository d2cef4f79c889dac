//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The packaged Clang that Strut is built on. Strut uses its resource directory
// and neighbouring tools, and hands it the jobs that no library can do.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_DRIVER_STOCKCLANG_H
#define STRUT_CLANG_TOOLS_DRIVER_STOCKCLANG_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace strut {

llvm::StringRef getStockClangPath();

/// Runs a command line with the packaged Clang in place of `Args[0]`, and
/// returns its exit status.
int runStockClang(llvm::ArrayRef<const char *> Args);

} // namespace strut

#endif // STRUT_CLANG_TOOLS_DRIVER_STOCKCLANG_H

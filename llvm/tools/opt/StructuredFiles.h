//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lets LLVM's `opt` driver, which opens its own files, read and write
// upstream's text of the structured intrinsics.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_OPT_STRUCTUREDFILES_H
#define STRUT_LLVM_TOOLS_OPT_STRUCTUREDFILES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace strut {

/// Runs \p Driver on \p Args and returns its exit status. If structured
/// intrinsics are involved, it works on temporary files in LLVM 22's own form.
int runWithStructuredFiles(llvm::SmallVectorImpl<const char *> &Args,
                           llvm::function_ref<int()> Driver);

} // namespace strut

#endif // STRUT_LLVM_TOOLS_OPT_STRUCTUREDFILES_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Runs tasks on several threads, within what make's jobserver allows.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_FRONTENDACTION_WORKERS_H
#define STRUT_CLANG_LIB_CIR_FRONTENDACTION_WORKERS_H

#include "llvm/ADT/ArrayRef.h"

namespace clang {
class FrontendOptions;
} // namespace clang

namespace cir {

/// Calls \p task with each index of \p sizes, the largest first, on up to
/// \p threads threads. A crash or fatal error in a task ends the job as one on
/// the calling thread does.
void runOnWorkers(const clang::FrontendOptions &options, unsigned threads,
                  llvm::ArrayRef<uint64_t> sizes,
                  llvm::function_ref<void(unsigned)> task);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_FRONTENDACTION_WORKERS_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares what emission adds to the intrinsics of a coroutine.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_LOWERING_COROUTINES_H
#define STRUT_CLANG_LIB_CIR_LOWERING_COROUTINES_H

#include "llvm/IR/Function.h"

namespace cir::lowering {

/// Returns whether \p id makes or takes a token that ties a coroutine together.
/// CIR has no tokens, so its call of such an intrinsic leaves them out.
bool hasCoroutineToken(llvm::Intrinsic::ID id);

/// Supplies those tokens, and keeps what it can out of the frame. Returns false
/// if the intrinsics in \p function do not make up a coroutine.
bool completeCoroutine(llvm::Function &function);

} // namespace cir::lowering

#endif // STRUT_CLANG_LIB_CIR_LOWERING_COROUTINES_H

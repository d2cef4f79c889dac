//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares the lowering of the ops of coroutines to jumps and intrinsics.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_COROUTINES_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_COROUTINES_H

#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"

namespace cir {

/// Replaces \p op, and its awaits, by a scope whose cleanups are yet to be
/// lowered.
ScopeOp lowerCoroutine(CoroutineOp op);

/// Returns whether \p jump suspends a coroutine, and so runs no cleanup.
bool isSuspension(GotoOp jump);

/// Ends a coroutine during unwinding, and returns whether it had been resumed.
mlir::Value endByUnwinding(mlir::ImplicitLocOpBuilder &builder);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_COROUTINES_H

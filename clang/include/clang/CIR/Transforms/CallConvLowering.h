//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The pass that rewrites signatures, calls and `va_arg` into the form that the
// target's calling convention gives them.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_TRANSFORMS_CALLCONVLOWERING_H
#define STRUT_CLANG_CIR_TRANSFORMS_CALLCONVLOWERING_H

#include "mlir/Pass/Pass.h"

namespace cir {

/// Creates `cir-call-conv-lowering`, to apply the classification that the
/// module has recorded. With \p classifyScalars, a signature without one is
/// accepted if it holds only scalars, pointers and vectors.
std::unique_ptr<mlir::Pass> createCallConvLoweringPass(bool classifyScalars);

void registerCallConvLoweringPass();

} // namespace cir

#endif // STRUT_CLANG_CIR_TRANSFORMS_CALLCONVLOWERING_H

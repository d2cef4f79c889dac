//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Expands one region call into plain vector instructions.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TARGET_GENX_GENXLOWERREGIONS_H
#define STRUT_LLVM_LIB_TARGET_GENX_GENXLOWERREGIONS_H

#include "RegionCall.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm::genx {

/// Emits the value of \p RC without region intrinsics.
Value *expandRegion(const RegionCall &RC, IRBuilderBase &B);

} // namespace llvm::genx

#endif // STRUT_LLVM_LIB_TARGET_GENX_GENXLOWERREGIONS_H

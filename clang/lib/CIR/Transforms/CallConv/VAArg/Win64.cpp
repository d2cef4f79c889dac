//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `va_arg` by Microsoft's x64 calling convention.
//
//===----------------------------------------------------------------------===//

#include "../VAArgBuilder.h"

using namespace cir;
using namespace cir::callconv;

Address callconv::fetchWin64VAArg(VAArgBuilder &va) {
  // The size decides, not the classification: that leaves wide vectors and
  // integers direct, and the back end then passes them by reference.
  uint64_t size = va.ir.layout.getSize(va.getPlan().type);
  if (size > 8 || !llvm::isPowerOf2_64(size))
    return va.takeReference(8);
  return va.takeSlots(va.getPointerField(0), 8, 8, llvm::Align(8));
}

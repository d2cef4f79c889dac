//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `va_arg` on Apple's arm64, where every variadic argument is on the stack.
//
//===----------------------------------------------------------------------===//

#include "../VAArgBuilder.h"

using namespace cir;
using namespace cir::callconv;

Address callconv::fetchAppleARM64VAArg(VAArgBuilder &va) {
  return va.takeFromSimpleList(8, std::min(va.getWireAlign(), llvm::Align(16)));
}

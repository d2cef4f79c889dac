//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `va_arg` by the RISC-V psABI. Variadic arguments follow the integer
// convention, and the callee saves their registers below the stack arguments.
//
//===----------------------------------------------------------------------===//

#include "../VAArgBuilder.h"

using namespace cir;
using namespace cir::callconv;

Address callconv::fetchRISCV64VAArg(VAArgBuilder &va) {
  // A value with twice XLEN's alignment starts in an even register. LP64E
  // aligns its stack to XLEN only, and has no such rule.
  llvm::Align limit(va.hasFeature("+e") ? 8 : 16);
  return va.takeFromSimpleList(8, std::min(va.getWireAlign(), limit));
}

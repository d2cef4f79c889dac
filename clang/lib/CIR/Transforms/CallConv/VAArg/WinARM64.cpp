//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `va_arg` by Microsoft's ARM64 calling convention. Variadic arguments use the
// general registers, which the callee saves below the stack arguments.
//
//===----------------------------------------------------------------------===//

#include "../VAArgBuilder.h"

using namespace cir;
using namespace cir::callconv;

Address callconv::fetchWinARM64VAArg(VAArgBuilder &va) {
  // A 16-byte aligned value starts in an even register.
  Address address =
      va.takeFromSimpleList(8, std::min(va.getWireAlign(), llvm::Align(16)));
  // Classic CodeGen counts on no more than a slot's alignment.
  address.align = std::min(address.align, llvm::Align(8));
  return address;
}

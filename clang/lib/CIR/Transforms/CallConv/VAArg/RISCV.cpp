//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `va_arg` by the RISC-V psABI, whose rules LoongArch shares. Variadic
// arguments follow the integer convention, and the callee saves their registers
// below the stack arguments.
//
//===----------------------------------------------------------------------===//

#include "../VAArgBuilder.h"

using namespace cir;
using namespace cir::callconv;
using llvm::Align;

static Address takeWords(VAArgBuilder &va, bool alignsPairs) {
  uint64_t xlen = va.getPointerSize();
  // The classification leaves a scalar such as RV32's `long double` direct, and
  // the back end then passes it by reference.
  if (!va.isIgnored() && va.getPassedSize() > 2 * xlen)
    return va.takeReference(xlen);
  return va.takeFromSimpleList(
      xlen, std::min(va.getWireAlign(), Align(alignsPairs ? 2 * xlen : xlen)));
}

/// A value with twice XLEN's alignment starts in an even register.
Address callconv::fetchRISCVVAArg(VAArgBuilder &va) {
  return takeWords(va, /*alignsPairs=*/true);
}

/// ILP32E and LP64E align their stack to XLEN only, and have no such rule.
Address callconv::fetchRISCVEVAArg(VAArgBuilder &va) {
  Address address = takeWords(va, /*alignsPairs=*/false);
  address.align = std::min(address.align, Align(va.getPointerSize()));
  return address;
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `va_arg` by MIPS's O32, N32 and N64. The arguments lie as the members of one
// struct would, and the callee saves the part of it that came in registers.
//
//===----------------------------------------------------------------------===//

#include "../VAArgBuilder.h"

using namespace cir;
using namespace cir::callconv;
using llvm::Align;

static Address takeMember(VAArgBuilder &va, uint64_t slotSize) {
  // An aggregate travels as words, after padding up to its own alignment.
  bool isAggregate = mlir::isa<RecordType>(va.getWireType());
  Align align = isAggregate ? va.getTypeAlign() : va.getWireAlign();
  Address slot =
      va.takeFromSimpleList(slotSize, std::min(align, Align(2 * slotSize)));

  // A narrow integer or pointer is extended to fill its slot.
  uint64_t size = va.getPassedSize();
  if (va.isIgnored() || isAggregate || size >= slotSize ||
      !va.ir.layout.isBigEndian())
    return slot;
  return va.ir.view(slot, va.getPlan().type, slotSize - size);
}

Address callconv::fetchMIPSO32VAArg(VAArgBuilder &va) {
  return takeMember(va, 4);
}

/// N32 has the slots of N64, although its pointers are half as wide.
Address callconv::fetchMIPSN64VAArg(VAArgBuilder &va) {
  return takeMember(va, 8);
}

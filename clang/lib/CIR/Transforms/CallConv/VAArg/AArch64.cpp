//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `va_arg` by the AAPCS64, appendix "Variable argument lists".
//
//===----------------------------------------------------------------------===//

#include "../VAArgBuilder.h"

using namespace cir;
using namespace cir::callconv;
using llvm::Align;

// The fields of the list. An offset counts up to zero, from below its top.
static constexpr uint64_t stack = 0, grTop = 8, vrTop = 16, grOffs = 24,
                          vrOffs = 28;
static constexpr uint64_t grSize = 8, vrSize = 16;

Address callconv::fetchAArch64VAArg(VAArgBuilder &va) {
  if (va.isIgnored())
    return va.createTemporary();
  MemoryBuilder &ir = va.ir;

  // A homogeneous aggregate is an array on the wire. Each of its members has a
  // vector register to itself.
  mlir::Type member = va.getWireType();
  uint64_t numMembers = 1;
  if (auto array = mlir::dyn_cast<ArrayType>(member)) {
    member = array.getElementType();
    numMembers = array.getSize();
  }
  bool isVR = isFloat(member) || mlir::isa<VectorType>(member);
  uint64_t size = va.getPassedSize();
  unsigned stackAlign = va.getPlan().info.directAlign;
  Align align = stackAlign ? Align(stackAlign) : va.getWireAlign();

  // The offset is advanced only while it is negative, so it cannot overflow.
  Address field = va.getField(isVR ? vrOffs : grOffs,
                              IntType::get(ir.getContext(), 32, true));
  mlir::Value offset = ir.load(field);
  auto fromStack = [&] {
    return va.takeSlots(va.getPointerField(stack), 8, size, align);
  };
  auto fromRegisters = [&] {
    Address first = va.getSaved(isVR ? vrTop : grTop, offset, Align(grSize));
    if (!isVR || numMembers == 1)
      return first;
    Address whole = va.createTemporary();
    for (uint64_t i = 0; i < numMembers; ++i)
      va.copy(member, ir.view(first, member, i * vrSize), whole,
              i * ir.layout.getSize(member));
    return whole;
  };
  auto tryRegisters = [&] {
    // A 16-byte aligned value starts in an even general register.
    if (!isVR && align > grSize)
      offset = va.alignUp(offset, Align(2 * grSize));
    mlir::Value next = va.add(offset, isVR ? numMembers * vrSize
                                           : llvm::alignTo(size, grSize));
    ir.store(next, field);
    return va.choose(va.compare(CmpOpKind::le, next, 0), fromRegisters,
                     fromStack);
  };
  return va.resolve(
      va.choose(va.compare(CmpOpKind::lt, offset, 0), tryRegisters, fromStack));
}

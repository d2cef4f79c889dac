//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `va_arg` by the s390x ELF ABI supplement.
//
//===----------------------------------------------------------------------===//

#include "../VAArgBuilder.h"

using namespace cir;
using namespace cir::callconv;
using llvm::Align;

// The fields of the list. The first two count the registers that are used.
static constexpr uint64_t gpr = 0, fpr = 8, overflowArgArea = 16,
                          regSaveArea = 24;
static constexpr uint64_t slotSize = 8;
// Arguments use r2 to r6, and f0, f2, f4 and f6.
static constexpr int64_t numGPRs = 5, firstGPRSlot = 2;
static constexpr int64_t numFPRs = 4, firstFPRSlot = 16;

Address callconv::fetchSystemZVAArg(VAArgBuilder &va) {
  if (va.isIgnored())
    return va.createTemporary();
  MemoryBuilder &ir = va.ir;
  mlir::Type wire = va.getWireType();
  uint64_t size = va.getPassedSize();
  auto takeFromStack = [&] {
    return va.takeSlots(va.getPointerField(overflowArgArea), slotSize, size,
                        Align(slotSize));
  };
  // A variadic vector is always on the stack, at the start of its slots.
  if (mlir::isa<VectorType>(wire) || size > slotSize)
    return takeFromStack();

  // A narrow value is at the end of its slot, but at the start of an FPR.
  bool isFPR = isFloat(wire) && !va.hasFeature("+soft-float");
  uint64_t padding = slotSize - size;
  Address field = va.getField(isFPR ? fpr : gpr, ir.getUIntType(64));
  mlir::Value count = ir.load(field);
  auto fromRegister = [&] {
    ir.store(va.add(count, 1), field);
    mlir::Value index = va.add(count, isFPR ? firstFPRSlot : firstGPRSlot);
    mlir::Value offset =
        MulOp::create(ir, index, ir.getInt(index.getType(), slotSize));
    return ir.view(va.getSaved(regSaveArea, offset, Align(slotSize)),
                   ir.getUIntType(8), isFPR ? 0 : padding);
  };
  auto fromStack = [&] {
    return ir.view(takeFromStack(), ir.getUIntType(8), padding);
  };
  return va.resolve(
      va.choose(va.compare(CmpOpKind::lt, count, isFPR ? numFPRs : numGPRs),
                fromRegister, fromStack));
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `va_arg` by the System V AMD64 psABI, section 3.5.7.
//
//===----------------------------------------------------------------------===//

#include "../VAArgBuilder.h"

using namespace cir;
using namespace cir::callconv;
using llvm::Align;

// The fields of the list.
static constexpr uint64_t gpOffset = 0, fpOffset = 4, overflowArgArea = 8,
                          regSaveArea = 16;
// The save area holds six general registers, and then eight SSE registers.
static constexpr int64_t gpSize = 8, gpEnd = 6 * gpSize;
static constexpr int64_t fpSize = 16, fpEnd = gpEnd + 8 * fpSize;

namespace {
enum class Class { Integer, SSE, Memory };
} // namespace

/// Recovers the class of an eightbyte from the type that Clang chose for it.
static Class getClass(mlir::Type type, const Layout &layout) {
  // An unnamed argument never takes a register wider than 16 bytes.
  if (layout.getSize(type) > fpSize ||
      getFloatSemantics(type) == &llvm::APFloat::x87DoubleExtended())
    return Class::Memory;
  return isFloat(type) || mlir::isa<VectorType>(type) ? Class::SSE
                                                      : Class::Integer;
}

Address callconv::fetchX86_64VAArg(VAArgBuilder &va) {
  if (va.isIgnored())
    return va.createTemporary();
  MemoryBuilder &ir = va.ir;
  const ValuePlan &arg = va.getPlan();
  auto fromStack = [&] {
    // A record that found no registers was passed byval, as aligned as in C.
    return va.resolve(
        va.takeSlots(va.getPointerField(overflowArgArea), 8, va.getPassedSize(),
                     va.isByVal() ? va.getWireAlign() : va.getTypeAlign()));
  };

  llvm::SmallVector<Piece, 2> pieces = arg.pieces;
  if (pieces.empty())
    pieces.push_back({va.getWireType(), 0, std::nullopt});
  int64_t gpBytes = 0, fpBytes = 0;
  for (const Piece &piece : pieces) {
    Class cls = getClass(piece.type, ir.layout);
    if (cls == Class::Memory || va.isByVal())
      return fromStack();
    if (cls == Class::SSE)
      fpBytes += fpSize;
    else
      gpBytes += llvm::alignTo(ir.layout.getSize(piece.type), gpSize);
  }

  // The argument is in registers only if all of it fits.
  Address gpField, fpField;
  mlir::Value gp, fp, fits;
  if (gpBytes) {
    gp = ir.load(gpField = va.getField(gpOffset, ir.getUIntType(32)));
    fits = va.compare(CmpOpKind::le, gp, gpEnd - gpBytes);
  }
  if (fpBytes) {
    fp = ir.load(fpField = va.getField(fpOffset, ir.getUIntType(32)));
    mlir::Value fpFits = va.compare(CmpOpKind::le, fp, fpEnd - fpBytes);
    fits = fits ? AndOp::create(ir, fits, fpFits) : fpFits;
  }

  auto fromRegisters = [&] {
    Address nextGP, nextFP;
    if (gp) {
      nextGP = va.getSaved(regSaveArea, gp, Align(gpSize));
      ir.store(va.add(gp, gpBytes), gpField);
    }
    if (fp) {
      nextFP = va.getSaved(regSaveArea, fp, Align(fpSize));
      ir.store(va.add(fp, fpBytes), fpField);
    }
    // General registers are saved side by side, as the value has them.
    if (!arg.info.directOffset && (!fp || pieces.size() == 1))
      return va.resolve(fp ? nextFP : nextGP);

    Address whole = va.createTemporary();
    int64_t gpUsed = 0, fpUsed = 0;
    for (const Piece &piece : pieces) {
      bool isSSE = getClass(piece.type, ir.layout) == Class::SSE;
      int64_t &used = isSSE ? fpUsed : gpUsed;
      va.copy(piece.type, ir.view(isSSE ? nextFP : nextGP, piece.type, used),
              whole, piece.offset);
      used += isSSE ? fpSize : gpSize;
    }
    return whole;
  };
  return va.choose(fits, fromRegisters, fromStack);
}

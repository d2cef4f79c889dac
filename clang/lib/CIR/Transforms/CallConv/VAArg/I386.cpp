//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `va_arg` by the System V i386 psABI.
//
//===----------------------------------------------------------------------===//

#include "../VAArgBuilder.h"

using namespace cir;
using namespace cir::callconv;
using llvm::Align;

/// The back end splits a vector that no register holds, and aligns the parts.
static Align getWidestRegister(const VAArgBuilder &va) {
  if (va.hasFeature("+avx512f"))
    return Align(64);
  if (va.hasFeature("+avx"))
    return Align(32);
  return Align(va.hasFeature("+sse") ? 16 : 4);
}

Address callconv::fetchI386VAArg(VAArgBuilder &va) {
  // Only `__m128` and wider vectors, and `__float128`, keep their alignment on
  // the stack. A record that holds one does not.
  mlir::Type wire = va.getWireType();
  Align align = va.getWireAlign();
  if (!va.isByVal() && (align < 16 || mlir::isa<RecordType>(wire)))
    align = Align(4);
  else if (mlir::isa<VectorType>(wire))
    align = std::min(align, getWidestRegister(va));
  return va.takeFromSimpleList(4, align);
}

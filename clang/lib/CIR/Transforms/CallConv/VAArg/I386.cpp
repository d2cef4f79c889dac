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

Address callconv::fetchI386VAArg(VAArgBuilder &va) {
  // Only `__m128` and wider vectors, and `__float128`, keep their alignment on
  // the stack. A record that holds one does not.
  llvm::Align align = va.getWireAlign();
  bool isWide =
      va.isByVal() || (align >= 16 && !mlir::isa<RecordType>(va.getWireType()));
  return va.takeFromSimpleList(4, isWide ? align : llvm::Align(4));
}

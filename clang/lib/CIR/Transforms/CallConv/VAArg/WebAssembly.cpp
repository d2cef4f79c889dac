//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `va_arg` by WebAssembly's Basic C ABI. The caller fills a buffer in linear
// memory, and passes its address.
//
//===----------------------------------------------------------------------===//

#include "../VAArgBuilder.h"

using namespace cir;
using namespace cir::callconv;

Address callconv::fetchWebAssemblyVAArg(VAArgBuilder &va) {
  // The copy of a `byval` argument lies outside the buffer.
  if (va.isByVal())
    return va.takeReference(4);
  return va.takeFromSimpleList(4, va.getWireAlign());
}

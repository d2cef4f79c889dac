//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `va_arg` by the AAPCS32. Variadic arguments follow the base standard, even
// where fixed ones use VFP registers.
//
//===----------------------------------------------------------------------===//

#include "../VAArgBuilder.h"

using namespace cir;
using namespace cir::callconv;

Address callconv::fetchARMVAArg(VAArgBuilder &va) {
  // Nothing is more than double-word aligned.
  return va.takeFromSimpleList(4, std::min(va.getWireAlign(), llvm::Align(8)));
}

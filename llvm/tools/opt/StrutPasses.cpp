//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Registers each of Strut's pass libraries with a pass builder.
//
//===----------------------------------------------------------------------===//

#include "StrutPasses.h"
#include "llvm/Target/GenX/GenXPasses.h"
#include "llvm/Transforms/Calls/Passes.h"
#include "llvm/Transforms/LogicalPointer/Passes.h"

using namespace llvm;

void strut::registerPasses(PassBuilder &PB) {
  registerCallPasses(PB);
  registerGenXPasses(PB);
  registerLogicalPointerPasses(PB);
}

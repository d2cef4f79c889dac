//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The builtins that only one target has.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"

using namespace clang;
using namespace clang::CIRGen;

Value CIRGen::emitTargetBuiltin(BuiltinCall &call) {
  return call.unsupported();
}

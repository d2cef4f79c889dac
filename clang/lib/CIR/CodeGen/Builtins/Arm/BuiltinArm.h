//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The builtins of AArch64 and of 32-bit Arm.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_ARM_BUILTINARM_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_ARM_BUILTINARM_H

#include "Builtins/Builtins.h"

namespace clang::CIRGen {

/// Returns the row of a builtin of either target, if it has one.
BuiltinTable::Row findArmRow(const BuiltinCall &call);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_ARM_BUILTINARM_H

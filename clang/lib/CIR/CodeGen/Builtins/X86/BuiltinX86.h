//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the files of x86 builtins share.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_X86_BUILTINX86_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_X86_BUILTINX86_H

#include "Builtins/BuiltinTargets.h"

namespace clang::CIRGen {

/// Compares the first two arguments by one of the 32 predicates of `vcmpps`.
/// \p type is a vector of bools, or of integers as wide as the floats.
Value compareFloats(BuiltinCall &call, unsigned predicate, mlir::Type type);
/// Returns the integers of \p vector as signed or unsigned ones.
Value withSign(BuiltinCall &call, Value vector, bool isSigned);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_X86_BUILTINX86_H

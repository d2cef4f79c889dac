//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `__builtin_available`, which asks for the version of the running system.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_AVAILABILITY_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_AVAILABILITY_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

/// Returns a bool that says whether the system has at least \p version, which
/// is empty if the check does not name the target's system.
Value emitAvailabilityCheck(FunctionGen &f, llvm::VersionTuple version);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_AVAILABILITY_H

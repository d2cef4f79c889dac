//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The remove-dead-values that the CIR tools have in place of MLIR's.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TOOLS_REMOVEDEADVALUES_H
#define STRUT_CLANG_LIB_CIR_TOOLS_REMOVEDEADVALUES_H

#include "mlir/Pass/Pass.h"

namespace cir {

std::unique_ptr<mlir::Pass> createRemoveDeadValuesPass();

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_TOOLS_REMOVEDEADVALUES_H

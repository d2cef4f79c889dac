//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits an entry point or an export.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_EMITFUNCTION_H
#define STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_EMITFUNCTION_H

#include "Declarations.h"
#include "Prepare.h"

namespace llvm::spirv {

/// Returns the function's id, or zero after reporting an error.
Id emitFunction(Function &F, const ControlFlow &Flow, ModuleBuilder &Out,
                Declarations &Decls);

} // namespace llvm::spirv

#endif // STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_EMITFUNCTION_H

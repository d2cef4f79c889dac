//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The entries of virtual tables that move `this` on the way to an overrider, or
// its result on the way back.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_THUNKS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_THUNKS_H

#include "Module/ModuleGen.h"
#include "clang/Basic/Thunk.h"

namespace clang::CIRGen {

/// A thunk is defined wherever its function is.
Symbol getThunk(ModuleGen &module, GlobalDecl function, const ThunkInfo &thunk);
/// Emits all the thunks of \p function, for the tables of other files.
void emitThunks(ModuleGen &module, GlobalDecl function);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_THUNKS_H

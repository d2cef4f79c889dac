//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `-fclangir-threads`: compiles the units of a module side by side.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_FRONTENDACTION_THREADS_H
#define STRUT_CLANG_LIB_CIR_FRONTENDACTION_THREADS_H

#include "clang/CIR/FrontendAction/CIRAction.h"
#include "clang/CIR/Lowering/EmitLLVM.h"
#include "clang/CodeGen/BackendStep.h"

namespace cir {

/// Writes the object of \p module, which is ready for `emitLLVM`. Returns false
/// if the module has to be compiled whole, and has then changed and written
/// nothing.
bool compileInUnits(clang::CompilerInstance &compiler, const StepOptions &steps,
                    mlir::ModuleOp module, EmitOptions options,
                    clang::FunctionLocator locate, llvm::raw_ostream *output);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_FRONTENDACTION_THREADS_H

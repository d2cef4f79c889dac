//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Run-time tests of an x86 processor, which read what libgcc or compiler-rt has
// found out about it.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_X86_CPUFEATURES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_X86_CPUFEATURES_H

#include "Function/Builder.h"

namespace clang::CIRGen {

class ModuleGen;

/// Makes the library look at the processor, if no constructor has yet.
void emitCPUInit(ModuleGen &module, Builder &builder);
/// \p name is that of a vendor, a family or a model.
Value emitCPUIs(ModuleGen &module, Builder &builder, llvm::StringRef name);
Value emitCPUSupports(ModuleGen &module, Builder &builder,
                      llvm::ArrayRef<llvm::StringRef> features);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_X86_CPUFEATURES_H

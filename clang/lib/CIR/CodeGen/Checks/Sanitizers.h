//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Decides which sanitizers apply to a function or a global, and marks it for
// those that LLVM's passes carry out.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_CHECKS_SANITIZERS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_CHECKS_SANITIZERS_H

#include "Module/ModuleGen.h"

namespace clang::CIRGen {

/// The word that `-fsanitize=function` puts before a function.
inline constexpr uint32_t functionMarker = 0xc105cafe;

/// Marks the definition \p op, and returns the sanitizers that apply to it.
SanitizerSet applySanitizers(ModuleGen &module, cir::FuncOp op,
                             const FunctionDecl *decl);
void applySanitizers(ModuleGen &module, cir::GlobalOp op, const VarDecl *decl,
                     bool isDynamic);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_CHECKS_SANITIZERS_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The bodies of constructors and destructors, with the bases and members that
// they take care of.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_CXX_STRUCTORS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_CXX_STRUCTORS_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

void emitStructorBody(FunctionGen &f);
/// Does to \p object what an inheriting constructor does, without a call.
void inlineConstructor(FunctionGen &f, const Structor &constructor,
                       Value object);

/// Returns the table that the current structor passes to the \p variant of one
/// of its bases, or null if that takes none.
Value getVTTOfBase(FunctionGen &f, GlobalDecl variant, bool isVirtual);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_CXX_STRUCTORS_H

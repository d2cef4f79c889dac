//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The attribute `annotate` and `__builtin_annotation`, which hand a text to the
// tools that read LLVM IR.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_ANNOTATIONS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_ANNOTATIONS_H

#include "FunctionGen.h"

namespace clang::CIRGen {

/// Returns the `#cir.annotation`s of a function or a global, or null.
mlir::ArrayAttr getAnnotations(ModuleGen &module, const Decl *decl);
void annotateLocal(FunctionGen &f, Value address, const VarDecl *decl);
/// Returns the address to access \p field through.
Value annotateField(FunctionGen &f, Value address, const FieldDecl *field);
Value annotateInteger(FunctionGen &f, Value value, llvm::StringRef text,
                      SourceLocation loc);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_ANNOTATIONS_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The features of the processor that a function may use, and that its callees
// need.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_TARGETFEATURES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_TARGETFEATURES_H

#include "Function/FunctionGen.h"
#include "clang/AST/GlobalDecl.h"

namespace clang::CIRGen {

/// Returns LLVM's `target-features` for a function, or for one of its clones.
std::string getFeatureString(ModuleGen &module, GlobalDecl decl);

/// Reports a call of a builtin that needs a feature which \p f lacks, and then
/// returns false.
bool checkBuiltinFeatures(FunctionGen &f, const CallExpr *e,
                          const FunctionDecl *callee, unsigned id);
/// Does the same for a function that must be inlined.
void checkInlineFeatures(FunctionGen &f, const CallExpr *e,
                         const FunctionDecl *callee);
/// Reports a call that passes a vector for which one side has no register.
void checkVectorFeatures(FunctionGen &f, const CallExpr *e,
                         const FunctionDecl *callee);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_TARGETFEATURES_H

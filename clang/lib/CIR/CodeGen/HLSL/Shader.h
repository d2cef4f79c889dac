//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Where the rest of CIRGen hands a shader's own constructs over.
//
// A matrix is an array of its rows, and a vector of one is its scalar. A
// resource is a struct that points to the global of its descriptor. Records
// have no padding, and aggregates are passed by address: a shader has no ABI.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_SHADER_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_SHADER_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen::hlsl {

/// Returns null for a type that is as in C++.
mlir::Type convertType(ModuleGen &module, const Type *type);
/// Gives \p record its members, and returns where the fields are.
llvm::SmallVector<std::pair<const FieldDecl *, FieldInfo>>
completeRecord(ModuleGen &module, const CXXRecordDecl *decl,
               cir::RecordType record);
Place getBase(FunctionGen &f, const Place &derived, const CXXRecordDecl *base);

/// These return nothing for an expression that is as in C++.
std::optional<Place> tryEmitPlace(FunctionGen &f, const Expr *e);
Value tryEmitValue(FunctionGen &f, const Expr *e);
/// Emits a call, and then copies its `out` arguments back.
Value emitCall(FunctionGen &f, const CallExpr *e, const Place &dest);
void emitVariable(FunctionGen &f, const VarDecl *decl);
/// Keeps what \p place holds from being computed with fused operations, if
/// \p decl is `precise`.
void applyPrecise(FunctionGen &f, const Decl *decl, const Place &place);

} // namespace clang::CIRGen::hlsl

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_SHADER_H

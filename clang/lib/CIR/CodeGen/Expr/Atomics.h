//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Atomic objects and the atomic builtins. The values here have the plain type,
// without `_Atomic` and its padding.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_ATOMICS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_ATOMICS_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

/// These are sequentially consistent, and work on a place of any size.
Value emitAtomicLoad(FunctionGen &f, const Place &place);
void emitAtomicStore(FunctionGen &f, Value value, const Place &place);
/// Gives \p place its first value, which takes no atomic instruction.
void emitAtomicInit(FunctionGen &f, Value value, const Place &place);
/// Replaces the value of \p place by what \p compute makes of it, trying until
/// that succeeds. Returns the old value and the new.
std::pair<Value, Value>
emitAtomicUpdate(FunctionGen &f, const Place &place,
                 llvm::function_ref<Value(Value)> compute);
/// Applies \p kind to an integer in one instruction, and returns the old value.
/// Returns null, and emits nothing, if the target cannot.
Value tryAtomicFetch(FunctionGen &f, const Place &place,
                     cir::AtomicFetchKind kind, Value operand);

/// Returns null if the result is void.
Value emitAtomicExpr(FunctionGen &f, const AtomicExpr *e);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_ATOMICS_H

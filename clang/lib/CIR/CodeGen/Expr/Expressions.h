//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Expressions, by what is wanted of them: a value, a truth, an object in
// memory, or only their effects.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_EXPRESSIONS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_EXPRESSIONS_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

/// Emits an expression of any type as a value, which is null for void.
Value emitValue(FunctionGen &f, const Expr *e);
/// Emits a scalar as a `!cir.bool`.
Value emitCondition(FunctionGen &f, const Expr *e);
/// Returns the value of an integer that is a constant without labels.
std::optional<llvm::APSInt> foldInteger(FunctionGen &f, const Expr *e);
/// Returns the truth of a condition that is a constant without labels.
std::optional<bool> foldCondition(FunctionGen &f, const Expr *e);
/// If what `emitCondition` gave is a constant, erases it and returns its truth.
std::optional<bool> takeConstant(Value condition);
/// Emits \p e into \p dest, an object that nothing else can see yet.
void emitInit(FunctionGen &f, const Expr *e, const Place &dest);
/// Emits an aggregate into \p dest, or for its effects if that has no address.
void emitAggregate(FunctionGen &f, const Expr *e, const Place &dest);
/// Returns whether \p list gives the members or the elements of its object.
bool isListOfParts(const InitListExpr *list);
/// Emits such a list. That of an update keeps what it does not name.
void emitListOfParts(FunctionGen &f, const InitListExpr *list,
                     const Place &dest, bool isUpdate);
/// Returns memory that holds the aggregate \p e: the object that it reads, or
/// else a temporary.
Address emitStableAggregate(FunctionGen &f, const Expr *e);
void emitIgnored(FunctionGen &f, const Expr *e);
/// Fills an object of \p type, which may be a variable-length array, with
/// zeros.
void emitZeroFill(FunctionGen &f, Address address, QualType type);

Value emitCast(FunctionGen &f, const CastExpr *e);
/// Converts between any two arithmetic or pointer types, as an assignment does.
Value convert(FunctionGen &f, Value value, mlir::Type type);

/// The operators that compute, compare and assign scalars.
Value emitBinary(FunctionGen &f, const BinaryOperator *e);
Value emitComparison(FunctionGen &f, const BinaryOperator *e);
Value emitCompoundAssignment(FunctionGen &f, const CompoundAssignOperator *e);
Value emitUnary(FunctionGen &f, const UnaryOperator *e);
/// Emits the sum or difference \p e, of which an operand is a pointer.
Value emitPointerArithmetic(FunctionGen &f, const BinaryOperator *e, Value lhs,
                            Value rhs);
/// Moves \p pointer, which points to \p pointee, by \p count elements.
Value emitPointerStep(FunctionGen &f, Value pointer, QualType pointee,
                      Value count, bool backwards = false);

/// Emits the operand that `a ?: b` uses twice.
void bindOpaqueValue(FunctionGen &f, const OpaqueValueExpr *e);
/// Returns the operand that a wrapper such as parentheses or `_Generic` stands
/// for, or null if \p e is none.
const Expr *unwrap(const Expr *e);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_EXPRESSIONS_H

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
/// Returns whether \p s makes a temporary with a destructor. Clang's evaluator
/// does not count that as an effect.
bool hasTemporaries(const Stmt *s);
/// Returns the value of an integer that is a constant without labels.
std::optional<llvm::APSInt> foldInteger(FunctionGen &f, const Expr *e);
/// Returns the truth of a condition that is a constant without labels.
std::optional<bool> foldCondition(FunctionGen &f, const Expr *e);
/// If what `emitCondition` gave is a constant, erases it and returns its truth.
std::optional<bool> takeConstant(Value condition);
/// Emits \p e into \p dest, an object that nothing else can see yet, and that
/// the caller destroys. If that is a reference, it is bound.
void emitInit(FunctionGen &f, const Expr *e, const Place &dest);
/// Emits an aggregate into \p dest, or for its effects if that has no address.
void emitAggregate(FunctionGen &f, const Expr *e, const Place &dest);
/// Returns whether \p list gives the members or the elements of its object.
bool isListOfParts(const InitListExpr *list);
/// Emits such a list. That of an update keeps what it does not name.
void emitListOfParts(FunctionGen &f, const InitListExpr *list,
                     const Place &dest, bool isUpdate);
/// Returns whether \p e only makes its object's bytes zero.
bool isZeroInit(FunctionGen &f, const Expr *e);
/// Returns the braced list that means the same as \p e.
const InitListExpr *getAsList(FunctionGen &f, const CXXParenListInitExpr *e);
/// Returns memory that holds the aggregate \p e: the object that it reads, or
/// else a temporary that dies with the full expression.
Address emitStableAggregate(FunctionGen &f, const Expr *e);
void emitIgnored(FunctionGen &f, const Expr *e);
/// Zero-initialises an object, which may be a variable-length array.
void emitZeroFill(FunctionGen &f, const Place &object);
inline void emitZeroFill(FunctionGen &f, Address address, QualType type) {
  emitZeroFill(f, {address, type});
}

Value emitCast(FunctionGen &f, const CastExpr *e);
/// Converts between any two arithmetic or pointer types, as an assignment does.
Value convert(FunctionGen &f, Value value, mlir::Type type);

/// The operators that compute, compare and assign scalars.
Value emitBinary(FunctionGen &f, const BinaryOperator *e);
Value emitComparison(FunctionGen &f, const BinaryOperator *e);
bool isUpdate(const Expr *e);
/// Emits an assignment of any kind, or a `++` or `--`. Returns its value, and
/// the place that it wrote.
std::pair<Value, Place> emitUpdate(FunctionGen &f, const Expr *e);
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

/// During its life, provides what the operand of a full expression, a default
/// argument or a default member initialiser needs around it. For `co_await`,
/// the operand is what follows the suspension.
class Enclosure {
public:
  static bool encloses(const Expr *e) {
    return isa<ExprWithCleanups, CXXDefaultArgExpr, CXXDefaultInitExpr,
               CoroutineSuspendExpr>(e);
  }
  Enclosure(FunctionGen &f, const Expr *e);

  const Expr *operand;

private:
  std::optional<FullExpression> temporaries;
  std::optional<CurrentSourceLocExprScope::SourceLocExprScopeGuard> location;
  std::optional<llvm::SaveAndRestore<Value>> object;
};

/// Returns the value of \p e if it was computed at compile time, and must not
/// be computed again. That of a glvalue is its address.
mlir::TypedAttr getImmediateValue(FunctionGen &f, const Expr *e);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_EXPRESSIONS_H

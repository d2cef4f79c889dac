//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The run-time checks of `-fsanitize=undefined`, its relatives and `-ftrapv`.
// Each function emits nothing unless its sanitizer is on for the function.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_CHECKS_CHECKS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_CHECKS_CHECKS_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

// Arithmetic.

/// An operator of C on values that have been converted for it.
struct Operation {
  const Expr *e;
  BinaryOperatorKind opcode;
  /// The type that the operation is done in.
  QualType type;
  Value lhs, rhs;
};
/// Emits the checks of \p operation. Returns its result if they compute that,
/// or else null. A negation is a subtraction from zero.
Value checkOperation(FunctionGen &f, const Operation &operation);
/// Converts \p value, that of the operand of \p e, as \p e does.
Value convertChecked(FunctionGen &f, const CastExpr *e, Value value);
/// Converts \p value, a \p from, for the operator \p e to store in \p target.
Value convertForStore(FunctionGen &f, const Expr *e, const Expr *target,
                      Value value, QualType from);
void checkLength(FunctionGen &f, const Expr *e, Value length);

// Memory.

/// The values are those of the run-time library.
enum class Access : uint8_t {
  Load = 0,
  Store = 1,
  Reference = 2,
  Member = 3,
  MethodCall = 4,
  Construction = 5,
  PointerDowncast = 6,
  ReferenceDowncast = 7,
  Upcast = 8,
  VirtualUpcast = 9,
  DynamicType = 11
};

/// Checks that \p pointer is fit for \p access as the address of a \p type.
/// A cast of a pointer accepts null.
void checkObject(FunctionGen &f, SourceLocation loc, Access access,
                 Value pointer, QualType type, bool mayBeNull = true);
/// Checks the object that a method was called on.
void checkThis(FunctionGen &f);
/// Checks that the dynamic type of the object at \p pointer has the base \p
/// type.
void checkDynamicType(FunctionGen &f, SourceLocation loc, Access access,
                      Value pointer, QualType type);
/// Clears the pointer to the virtual table of an object that is not yet, or no
/// longer, of its class.
void clearDynamicType(FunctionGen &f, const Place &object);
/// Emits \p e, to which a reference is bound, and returns its address.
Value emitReferent(FunctionGen &f, const Expr *e);
/// Emits \p e as `emitPlace` does, and checks that there is an object.
Place emitAccessedPlace(FunctionGen &f, const Expr *e, Access access);
/// Checks that the pointer in `p->member` points to an object.
void checkArrow(FunctionGen &f, const MemberExpr *e, Value pointer);
/// Checks that \p pointer, the operand \p e of a copy, is aligned for its type.
void checkCopied(FunctionGen &f, const Expr *e, Value pointer, Access access);
/// Checks \p index, the value of \p indexExpr, against the length of the array
/// or vector \p base. Unless \p e is accessed, it may be just past the end.
/// \p array is the address of \p base, if that is an array.
void checkIndex(FunctionGen &f, const Expr *e, const Expr *base,
                const Expr *indexExpr, Value index, bool backwards = false,
                Address array = {});
/// Checks that moving \p pointer by \p count elements does not wrap around.
void checkPointerStep(FunctionGen &f, SourceLocation loc, Value pointer,
                      QualType pointee, Value count, bool backwards);
/// Reads \p place as `load` does, and checks that a bool or an enumeration has
/// a valid value.
Value loadChecked(FunctionGen &f, const Place &place, SourceLocation loc);
/// \p offset may be null.
void checkAssumedAlignment(FunctionGen &f, const Expr *e, QualType type,
                           SourceLocation attribute, Value pointer,
                           Value alignment, Value offset);

// Calls.

void checkArgument(FunctionGen &f, const CallExpr *e, unsigned index,
                   Value value);
void checkCallee(FunctionGen &f, const CallExpr *e, Value callee);
void checkResult(FunctionGen &f, const ReturnStmt *s);
/// Checks the alignment that the callee of \p e promises of its result.
void checkPromisedAlignment(FunctionGen &f, const CallExpr *e,
                            cir::CallOp call);
/// Checks that \p call, of \p callee if that is known, does not return.
void checkNoReturn(FunctionGen &f, SourceLocation loc, cir::CallOp call,
                   Symbol callee);
/// Checks that control never gets to the end of a function that has a result.
void checkMissingReturn(FunctionGen &f);
/// Checks that control never gets here.
void checkUnreachable(FunctionGen &f, SourceLocation loc);
/// The values are those of the run-time library.
enum class BuiltinOperand : uint8_t { TrailingZeros, LeadingZeros, Assumption };
/// Checks that \p value, the operand \p e of a builtin, is not zero.
void checkBuiltinOperand(FunctionGen &f, BuiltinOperand kind, const Expr *e,
                         Value value);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_CHECKS_CHECKS_H

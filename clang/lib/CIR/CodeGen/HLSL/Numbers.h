//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Arithmetic on a shader's scalars and vectors, written as in a shader.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_NUMBERS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_NUMBERS_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen::hlsl {

/// A scalar or a vector, and the function that computes with it.
class Number {
public:
  Number() = default;
  Number(FunctionGen &f, Value value) : f(&f), value(value) {}
  /// Joins scalars. One is itself.
  static Number join(llvm::ArrayRef<Number> lanes);
  static Number getUInt(FunctionGen &f, uint32_t number);

  operator Value() const { return value; }
  explicit operator bool() const { return !!value; }
  FunctionGen &getFunction() const { return *f; }
  mlir::Type getType() const { return value.getType(); }
  mlir::Type getElement() const { return cir::getScalarType(getType()); }
  /// Returns the type with these lanes and another element.
  mlir::Type withElement(mlir::Type element) const;
  unsigned size() const;
  unsigned getWidth() const;
  bool isFloat() const { return cir::isFloat(getElement()); }
  bool isBool() const { return mlir::isa<cir::BoolType>(getElement()); }
  bool isSigned() const { return cir::isSigned(getType()); }

  Number operator[](unsigned lane) const;
  Number pick(llvm::ArrayRef<unsigned> lanes) const;
  /// Keeps the first lanes, or repeats the last.
  Number resize(unsigned count) const;
  Number replace(Value lane, Number element) const;
  Number map(llvm::function_ref<Number(Number)> onLane) const;
  /// Returns a constant of this type.
  Number like(double number) const;

  /// These convert the value, or keep its bits, for another element.
  Number to(mlir::Type element) const;
  Number to(QualType element) const { return to(f->getType(element)); }
  Number bitsAs(mlir::Type element) const;
  Number bitsAs(QualType element) const { return bitsAs(f->getType(element)); }
  /// Calls an intrinsic of LLVM that gives this type.
  Number call(llvm::StringRef name, llvm::ArrayRef<Number> more = {}) const;

  Number operator-() const;
  Number operator~() const;

private:
  FunctionGen *f = nullptr;
  Value value;
};

/// A scalar or a vector, or the rows of a matrix.
using Rows = llvm::SmallVector<Number, 4>;

mlir::Type getVectorType(mlir::Type element, unsigned lanes);
/// A scalar goes with each lane of a vector, and a shift wraps its count.
Number apply(BinaryOperatorKind op, Number lhs, Number rhs);
Number select(Number condition, Number onTrue, Number onFalse);

#define OPERATOR(spelling, kind)                                               \
  inline Number operator spelling(Number lhs, Number rhs) {                    \
    return apply(kind, lhs, rhs);                                              \
  }                                                                            \
  inline Number operator spelling(Number lhs, double rhs) {                    \
    return apply(kind, lhs, lhs.like(rhs));                                    \
  }
OPERATOR(+, BO_Add)
OPERATOR(-, BO_Sub)
OPERATOR(*, BO_Mul)
OPERATOR(/, BO_Div)
OPERATOR(&, BO_And)
OPERATOR(|, BO_Or)
OPERATOR(^, BO_Xor)
OPERATOR(<<, BO_Shl)
OPERATOR(>>, BO_Shr)
OPERATOR(<, BO_LT)
OPERATOR(>, BO_GT)
OPERATOR(==, BO_EQ)
OPERATOR(!=, BO_NE)
#undef OPERATOR

} // namespace clang::CIRGen::hlsl

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_NUMBERS_H

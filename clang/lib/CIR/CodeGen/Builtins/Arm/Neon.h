//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the builtins of <arm_neon.h> and <arm_fp16.h> share.
//
// These builtins take and give most vectors as bytes. The element that they are
// about is in a last argument of flags, or else in the last type of the name. A
// row has the name without that type, and a prototype that says what the bytes
// are: `t .?qshrn(wk)`. Its result and its parameters are `t` if left out.
//
//   t        the element            h s d B  half, single, double, bfloat
//   w n      twice, half as wide    b        bytes
//   i f      an integer, a float    D Q      eight bytes, sixteen bytes
//   I        an integer, which has 32 bits or more if it is a scalar
//   V        a vector of one element, made of a scalar
//   l        a vector and an index, which stand for that lane
//   k K      a constant of 32 bits, of 64 bits
//   x y      a constant, or its negation, in each lane of the last operand
//   0        false, which is no argument of the builtin
//
// In the name of an intrinsic, a leading dot is the target's `neon.`, and `?`
// is `s`, `u`, `f` or `p` by the element. Of `a|b`, floats take the first.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_ARM_NEON_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_ARM_NEON_H

#include "Builtins/BuiltinTargets.h"

namespace clang::CIRGen {

/// A call of a builtin, read by the prototype of its row.
class NeonCall {
public:
  explicit NeonCall(BuiltinCall &call);

  /// Returns an argument as \p letter says.
  Value get(unsigned index, char letter = 't');
  /// Returns the operands that the prototype lists.
  llvm::SmallVector<Value> getOperands();
  mlir::Type getResultType() const { return getType(call.type, result); }
  /// Returns what \p letter makes of a value of \p type.
  mlir::Type getType(mlir::Type type, char letter) const;
  /// Returns the vector of 64 or 128 bits that the flags name.
  cir::VectorType getFlaggedType() const;
  /// Returns \p value as an integer of \p type, or in each lane of it.
  Value getSplat(mlir::Type type, int64_t value);

  /// Calls the intrinsic that \p pattern names. \p type is null for no result.
  Value callIntrinsic(llvm::StringRef pattern, mlir::Type type,
                      llvm::ArrayRef<Value> operands);
  /// Calls the row's intrinsic, for the row's result.
  Value callIntrinsic(llvm::ArrayRef<Value> operands) {
    return callIntrinsic(intrinsic, getResultType(), operands);
  }

  BuiltinCall &call;
  Builder &builder;
  const bool isAArch64;
  /// The number of arguments, less the flags or the mode of FP8.
  unsigned size;
  mlir::Type element;
  llvm::StringRef intrinsic;

private:
  mlir::Type getElement(char letter) const;

  bool isPolynomial = false, isQuad = false;
  char result = 't';
  llvm::StringRef parameters;
};

/// Returns the row of a builtin whose name begins with `neon_`, if it has one.
BuiltinTable::Row findNeonRow(const BuiltinCall &call);

/// Calls the row's intrinsic with the row's operands.
Value emitNeonIntrinsic(BuiltinCall &call);
/// Does the same with the two operands swapped.
Value emitNeonSwapped(BuiltinCall &call);
/// Adds the first operand to what the intrinsic makes of the others.
Value emitNeonAccumulate(BuiltinCall &call);
/// Converts each number of the operand to the type of the result.
Value emitNeonConversion(BuiltinCall &call);
/// Gives the intrinsic the first operand, and the saturated and doubled product
/// of the other two.
Value emitNeonDoublingAccumulate(BuiltinCall &call);
/// Adds the first operand to the product of the other two, rounding once.
Value emitNeonFusedMultiply(BuiltinCall &call);

/// A row whose builtins are one intrinsic each.
struct NeonIntrinsicRow {
  llvm::StringLiteral names, prototype;
};

void addNeonOperations(BuiltinTable &table);
void addNeonMemoryBuiltins(BuiltinTable &table, bool isAArch64);
void addAArch64NeonBuiltins(BuiltinTable &table);
void addArm32NeonBuiltins(BuiltinTable &table);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_BUILTINS_ARM_NEON_H

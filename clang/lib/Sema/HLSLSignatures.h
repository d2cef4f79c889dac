//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The signatures of HLSL's intrinsics, and of the methods of its resources.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_SEMA_HLSLSIGNATURES_H
#define STRUT_CLANG_LIB_SEMA_HLSLSIGNATURES_H

#include "clang/AST/HLSLTypes.h"

namespace clang::shader {

/// A signature's types are written as in a shader, or with these letters:
///
///   T  the common type of the arguments that are written T, in the class
///   E  the element of T
///   R  the element of the resource, or the template argument
///   S  the scalar of R
///   P  any struct of plain data
///
/// A suffix gives another shape: a number of lanes, `*` for that of T, `#` for
/// the dimensions of the texture, `@` for those and its layer, and `+` for one
/// more.`out`, `inout` and `ref` go before a type, and `?` before the optional
/// ones.
struct Signature {
  enum Class {
    Any,
    /// These convert what is outside them to `int` or `float`.
    Number,
    Integer,
    Wide,
    /// `half` and `float`.
    Real,
    /// These keep the kind of number, and give it a width.
    Bits16,
    Bits32,
    /// Integers of 32 and 64 bits, of which a literal is unsigned.
    Word,
    LongWord,
    /// The rule is written in code.
    Special,
  };

  llvm::StringLiteral Result;
  /// Separated by spaces.
  llvm::StringLiteral Names;
  llvm::StringLiteral Parameters;
  Class Of = Any;
  /// Null for an intrinsic.
  bool (*AppliesTo)(const Resource &) = nullptr;
  bool TakesMatrices = true;
};

/// Returns the overloads of an intrinsic, or of a method.
ArrayRef<const Signature *> getSignatures(StringRef Name, bool IsMethod);

} // namespace clang::shader

#endif // STRUT_CLANG_LIB_SEMA_HLSLSIGNATURES_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The enumerations and attributes of the CIR dialect.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_CIRATTRS_H
#define STRUT_CLANG_CIR_DIALECT_IR_CIRATTRS_H

#include "mlir/ABI/Classification.h"
#include "mlir/IR/BuiltinAttributeInterfaces.h"
#include "mlir/IR/OpImplementation.h"
#include "clang/CIR/Dialect/IR/CIRTypes.h"

#include "clang/CIR/Dialect/IR/CIREnums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "clang/CIR/Dialect/IR/CIRAttrs.h.inc"

namespace cir {

/// Returns \p value, cut or extended to the width of \p type.
IntAttr getIntAttr(mlir::Type type, int64_t value);

/// Returns the constant of \p type whose bytes are all zero, in its usual form.
mlir::TypedAttr getZeroAttr(mlir::Type type);

/// Returns whether \p value is what `getZeroAttr` gives, or `#cir.zero`.
bool isZeroAttr(mlir::Attribute value);

/// Returns whether \p value is one of the dialect's constants.
bool isConstantAttr(mlir::Attribute value);

} // namespace cir

#endif // STRUT_CLANG_CIR_DIALECT_IR_CIRATTRS_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// C and C++ output for EmitC that has members of struct values.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_TARGET_CPP_MEMBEREMISSION_H
#define STRUT_MLIR_TARGET_CPP_MEMBEREMISSION_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace mlir {
class Operation;

namespace emitc {

/// Like `translateToCpp`, but also prints members of values and members in
/// expressions, and puts a subscripted array member in parentheses.
LogicalResult translateToCppWithMembers(Operation *op, raw_ostream &os,
                                        bool declareVariablesAtTop = false,
                                        StringRef fileId = {});

} // namespace emitc
} // namespace mlir

#endif // STRUT_MLIR_TARGET_CPP_MEMBEREMISSION_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The ways between a pointer and a memref.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_VIEWS_H
#define STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_VIEWS_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::core {

/// Returns whether a pointer and \p type are enough to find each element.
bool isViewable(MemRefType type);

/// Returns the memory at \p pointer as a memref. It is a mere mark until
/// `expandViews`, so that the pointer itself can still become a memref.
Value createView(OpBuilder &builder, Location loc, Value pointer,
                 MemRefType type);
/// Returns the type of the view that \p op is, or null.
MemRefType getViewType(Operation *op);
/// Replaces the views in \p function by what MLIR's own passes can lower.
void expandViews(Operation *function);

/// Returns the address of the first element of \p memref.
Value createPointer(OpBuilder &builder, Location loc, Value memref);

} // namespace mlir::core

#endif // STRUT_MLIR_LIB_CONVERSION_LLVMTOCORE_VIEWS_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// How a module holds its debug information: a table of `#cir.di` nodes, and
// locations that are fused with a node's id. docs/debug-info.md has the format.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_DEBUGINFO_H
#define STRUT_CLANG_CIR_DIALECT_IR_DEBUGINFO_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Location.h"

namespace cir {

/// The module's list of nodes.
inline constexpr llvm::StringLiteral debugInfoAttrName = "cir.debug_info";

/// A node's index in the list, or null for no node.
using DebugID = mlir::IntegerAttr;

/// Returns a location in the scope \p id, or that of what \p id describes.
inline mlir::Location fuseWithNode(DebugID id,
                                   llvm::ArrayRef<mlir::Location> locs) {
  return mlir::FusedLoc::get(id.getContext(), locs, id);
}

/// Returns the node that \p loc is fused with, if there is one. For an inlined
/// op, that is its node in the callee.
inline DebugID getFusedNode(mlir::Location loc) {
  if (auto site = mlir::dyn_cast<mlir::CallSiteLoc>(loc))
    return getFusedNode(site.getCallee());
  auto fused = mlir::dyn_cast<mlir::FusedLoc>(loc);
  return fused ? mlir::dyn_cast_or_null<DebugID>(fused.getMetadata()) : nullptr;
}

} // namespace cir

#endif // STRUT_CLANG_CIR_DIALECT_IR_DEBUGINFO_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds the calls that may build their result straight in its destination.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_ESCAPES_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_ESCAPES_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"

namespace cir::callconv {

/// A callee may write to its sret pointer at any time, so in `x = f()` the
/// address of `x` can be passed only if `f` has no other way to reach `x`.
/// Ask before the function is changed.
class Escapes {
public:
  explicit Escapes(FuncOp function);

  /// Returns whether \p address is in a local that \p call cannot know of.
  bool isHiddenFrom(CallOp call, mlir::Value address);

private:
  /// Both count the function's ops in the order of its text.
  struct Position {
    unsigned index;
    /// The latest point so far that a jump may come back to.
    unsigned lastJumpTarget;
  };

  /// Returns the index of the first op that lets \p pointer escape.
  unsigned findFirstEscape(mlir::Value pointer) const;

  llvm::DenseMap<mlir::Operation *, Position> positions;
  llvm::DenseMap<mlir::Operation *, unsigned> firstEscapes;
};

} // namespace cir::callconv

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_CALLCONV_ESCAPES_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes cleanups run when the stack is unwound through their scopes.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TRANSFORMS_UNWINDING_H
#define STRUT_CLANG_LIB_CIR_TRANSFORMS_UNWINDING_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"

namespace cir {

/// Gives each scope one pad: a label, a copy of the cleanup, and a jump to the
/// pad of the scope around it. A call that unwinds goes to the innermost pad.
class UnwindPads {
public:
  /// Adds the pad of \p scope. The scopes around it must have come first.
  void add(CleanupScopeOp scope);
  /// Returns whether \p jump goes to a pad, and so runs no cleanup itself.
  static bool isUnwinding(GotoOp jump);

private:
  /// Leads to \p pad what unwinds out of \p region, and returns whether there
  /// is any such thing.
  bool connect(mlir::Region &region, mlir::StringAttr pad);

  llvm::DenseMap<CleanupScopeOp, mlir::StringAttr> outerPads;
  unsigned numPads = 0;
};

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_TRANSFORMS_UNWINDING_H

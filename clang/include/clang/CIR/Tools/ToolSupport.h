//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What cir-opt, cir-translate and cir-lsp-server share, for other tools too.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_TOOLS_TOOLSUPPORT_H
#define STRUT_CLANG_CIR_TOOLS_TOOLSUPPORT_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace cir {

/// Adds CIR, and the dialects that may stand beside it in a file.
void registerToolDialects(mlir::DialectRegistry &registry);

/// Registers CIR's passes, `cir-to-llvm`, `cir-to-core` and MLIR's generic
/// passes.
void registerToolPasses();

} // namespace cir

#endif // STRUT_CLANG_CIR_TOOLS_TOOLSUPPORT_H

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

#include <memory>

namespace mlir {
class DialectRegistry;
class Pass;
} // namespace mlir

namespace cir {

/// Adds CIR, and the dialects that may stand beside it in a file.
void registerToolDialects(mlir::DialectRegistry &registry);

/// Registers CIR's passes, `cir-to-llvm`, `cir-to-core` and MLIR's generic
/// passes.
void registerToolPasses();

/// Creates a pass that refuses some of what only upstream ClangIR forbids.
std::unique_ptr<mlir::Pass> createUpstreamRulesPass();

} // namespace cir

#endif // STRUT_CLANG_CIR_TOOLS_TOOLSUPPORT_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Keeps floating-point constants that are wider than a double exact in text.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_TOOLS_WIDEFLOATS_H
#define STRUT_CLANG_LIB_CIR_TOOLS_WIDEFLOATS_H

namespace mlir {
class Operation;
} // namespace mlir

namespace cir {

/// Whether \p symbol, in the LLVM dialect, has a `ppc_fp128` constant that
/// cannot be printed. The importer gives a scalar the wrong type, and a bitcast
/// to this type depends on the byte order.
bool hasLostDoubleDouble(mlir::Operation *symbol);

/// Rewrites each constant in \p symbol that printing and parsing would change
/// as an `llvm.bitcast` of its bits.
void spellWideFloatsAsBits(mlir::Operation *symbol);

} // namespace cir

#endif // STRUT_CLANG_LIB_CIR_TOOLS_WIDEFLOATS_H

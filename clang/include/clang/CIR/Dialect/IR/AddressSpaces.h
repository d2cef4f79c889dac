//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An address space is a number. Those of the target fit in 24 bits, and the
// next few stand for upstream's `lang_address_space`s, which emission maps.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_ADDRESSSPACES_H
#define STRUT_CLANG_CIR_DIALECT_IR_ADDRESSSPACES_H

#include "mlir/IR/OpImplementation.h"

namespace llvm {
class Triple;
} // namespace llvm

namespace cir {

constexpr unsigned firstLanguageSpace = 1 << 24;

bool isAddressSpace(uint64_t space);

/// Returns the number that \p space has in LLVM IR.
unsigned getTargetAddressSpace(unsigned space, const llvm::Triple &triple);

/// Reads `target_address_space(3)` or `lang_address_space(offload_local)`, if
/// either comes next.
mlir::OptionalParseResult parseOptionalAddressSpace(mlir::AsmParser &parser,
                                                    unsigned &space);
void printAddressSpace(mlir::AsmPrinter &printer, unsigned space);

} // namespace cir

#endif // STRUT_CLANG_CIR_DIALECT_IR_ADDRESSSPACES_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Upstream ClangIR's current spellings, where they are not those of Strut's
// format. See docs/cir.md.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_DIALECT_IR_UPSTREAMSYNTAX_H
#define STRUT_CLANG_LIB_CIR_DIALECT_IR_UPSTREAMSYNTAX_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"

namespace cir::detail {

inline bool printsAsUpstream(const mlir::Dialect &dialect) {
  return static_cast<const CIRDialect &>(dialect).getPrintsAsUpstream();
}
inline bool printsAsUpstream(mlir::Operation *op) {
  return printsAsUpstream(*op->getDialect());
}

/// Reads an attribute that Strut has under another name than \p mnemonic.
mlir::Attribute parseUpstreamAttribute(mlir::AsmParser &parser,
                                       llvm::StringRef mnemonic,
                                       mlir::Type type);
/// Returns false, and prints nothing, if upstream has the same name for \p
/// attr.
bool printUpstreamAttribute(mlir::AsmPrinter &printer, mlir::Attribute attr);

/// The attribute dictionary of an op that may have `cir.fenv` or
/// `cir.fastmath`.
mlir::ParseResult parseFloatAttrs(mlir::OpAsmParser &parser,
                                  mlir::NamedAttrList &attrs);
void printFloatAttrs(mlir::OpAsmPrinter &printer, mlir::Operation *op,
                     mlir::DictionaryAttr);

/// `: type`, which upstream leaves out because its selector is always `!u32i`.
mlir::ParseResult parseSelectorType(mlir::OpAsmParser &parser,
                                    mlir::Type &selector);
void printSelectorType(mlir::OpAsmPrinter &printer, mlir::Operation *op,
                       mlir::Type selector);

/// `: type, type`, which upstream leaves out for a `void *` and a `!u32i`.
mlir::ParseResult parseExceptionTypes(mlir::OpAsmParser &parser,
                                      mlir::Type &header, mlir::Type &selector);
void printExceptionTypes(mlir::OpAsmPrinter &printer, mlir::Operation *op,
                         mlir::Type header, mlir::Type selector);

/// `(operands) : (types) -> type`, where `token` is a `!cir.token`.
mlir::ParseResult parseCoroIntrinsic(mlir::OpAsmParser &parser,
                                     mlir::OperationState &state);
void printCoroIntrinsic(mlir::OpAsmPrinter &printer, mlir::Operation *op);

} // namespace cir::detail

#endif // STRUT_CLANG_LIB_CIR_DIALECT_IR_UPSTREAMSYNTAX_H

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// How every program reads CIR text. MLIR parses, verifies and prints by
// recursion, so the text's nesting is limited and the stack is made to fit.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_CIR_DIALECT_IR_PARSEMODULE_H
#define STRUT_CLANG_CIR_DIALECT_IR_PARSEMODULE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace llvm {
class MemoryBuffer;
class SourceMgr;
} // namespace llvm

namespace cir {

/// How deep the brackets of CIR text may nest, counting those that an alias
/// stands for.
constexpr unsigned maxNestingDepth = 32768;

/// Calls \p work on a stack that is enough to parse, transform, emit, print and
/// destroy a module that nests `maxNestingDepth` deep.
int runOnLargeStack(llvm::function_ref<int()> work);

/// Returns a view of \p file that MLIR's parser can take: it has no byte order
/// mark. Returns null, after an error to \p context, if it nests too deep.
std::unique_ptr<llvm::MemoryBuffer> prepareText(const llvm::MemoryBuffer &file,
                                                mlir::MLIRContext &context);

/// Fails if \p module has a module inside it. That is nothing to compile, and
/// MLIR crashes if it has to combine the data layouts of the two.
llvm::LogicalResult verifySingleModule(mlir::ModuleOp module);

/// Replaces what only version 1 of the text has, in each function in \p root.
/// Parsing does this by itself.
void upgradeFromVersion1(mlir::Operation *root);

/// Parses and verifies the main file of \p sources, or returns null after an
/// error. Call it under `runOnLargeStack`. It turns the context's threads off,
/// because their stacks are small.
mlir::OwningOpRef<mlir::ModuleOp> parseModule(llvm::SourceMgr &sources,
                                              mlir::MLIRContext &context);

} // namespace cir

#endif // STRUT_CLANG_CIR_DIALECT_IR_PARSEMODULE_H

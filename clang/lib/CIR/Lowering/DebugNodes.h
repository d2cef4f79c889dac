//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns the module's table of `#cir.di` nodes into LLVM's debug metadata.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_LOWERING_DEBUGNODES_H
#define STRUT_CLANG_LIB_CIR_LOWERING_DEBUGNODES_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Dialect/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace cir::lowering {

class ModuleEmitter;

class DebugNodes {
public:
  explicit DebugNodes(ModuleEmitter &module) : module(module) {}

  /// Makes every node of \p source, which need not have any. For a unit, a node
  /// is made only when it is asked for.
  void emit(mlir::ModuleOp source);
  /// Fills in the lists of the nodes that have been made.
  void finish();
  /// Gives \p symbol the node that \p loc is fused with.
  void describe(llvm::GlobalObject &symbol, mlir::Location loc);

  /// Returns the node that \p loc is fused with, or null.
  llvm::MDNode *get(mlir::Location loc);
  /// Returns the way from its slot to the variable that \p loc is fused with.
  llvm::ArrayRef<uint64_t> getPath(mlir::Location loc) const;
  /// Returns the file that locations call \p name.
  llvm::DIFile *getFile(mlir::StringAttr name);

private:
  friend class DebugNodeReader;

  llvm::MDNode *make(unsigned id);
  /// Returns whether the compile unit lists the node \p id in this unit.
  bool isListed(unsigned id) const;

  ModuleEmitter &module;
  mlir::ModuleOp source;
  llvm::ArrayRef<mlir::Attribute> entries;
  llvm::SmallVector<llvm::MDNode *, 0> nodes;
  /// The nodes whose lists are still to be read.
  llvm::SmallVector<unsigned, 0> unfinished;
  /// The nodes of variables that are in other units.
  llvm::DenseSet<unsigned> absent;
  llvm::DenseMap<mlir::StringAttr, llvm::DIFile *> files;
  llvm::DenseMap<unsigned, llvm::DIExpression *> paths;
};

} // namespace cir::lowering

#endif // STRUT_CLANG_LIB_CIR_LOWERING_DEBUGNODES_H

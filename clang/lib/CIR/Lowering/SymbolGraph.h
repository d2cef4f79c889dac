//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Which of a module's symbols name which, and what LLVM is likely to inline.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_LOWERING_SYMBOLGRAPH_H
#define STRUT_CLANG_LIB_CIR_LOWERING_SYMBOLGRAPH_H

#include "mlir/IR/BuiltinOps.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/ADT/EquivalenceClasses.h"

namespace cir::lowering {

struct SymbolNode {
  mlir::Operation *op = nullptr;
  GlobalLinkageKind linkage = GlobalLinkageKind::ExternalLinkage;
  /// What it calls, once for each call, and what else it names.
  llvm::SmallVector<SymbolNode *, 0> callees, named;
  /// About how many instructions it has, with those of what it inlines.
  uint64_t size = 0;
  unsigned numCalls = 0;
  bool isDefinition = false;
  bool isAddressTaken = false;
  /// An attribute keeps it, even if nothing names it.
  bool isKept = false;
  /// Its place among the others matters, or something unseen may name it.
  bool isPinned = false;
  /// It shares a comdat, an address or labels with another symbol.
  bool isBound = false;
  /// It may compile only where its arguments are known.
  bool mustInline = false;
  bool mayInline = false, willInline = false;
  /// The only caller of a local function, if LLVM inlines it for that reason.
  SymbolNode *onlyCaller = nullptr;

  bool isLocal() const {
    return linkage == GlobalLinkageKind::InternalLinkage ||
           linkage == GlobalLinkageKind::PrivateLinkage;
  }
  bool isDiscardable() const {
    if (isKept)
      return false;
    return isLocal() || linkage == GlobalLinkageKind::LinkOnceODRLinkage ||
           linkage == GlobalLinkageKind::LinkOnceAnyLinkage;
  }
  bool isInterposable() const {
    return linkage == GlobalLinkageKind::WeakAnyLinkage ||
           linkage == GlobalLinkageKind::LinkOnceAnyLinkage ||
           linkage == GlobalLinkageKind::CommonLinkage;
  }
};

class SymbolGraph {
public:
  explicit SymbolGraph(mlir::ModuleOp module);

  /// In the module's order.
  std::vector<SymbolNode> nodes;
  /// The symbols that have to be defined in one object.
  llvm::EquivalenceClasses<SymbolNode *> bonds;
  /// What in the module holds all of it together, if anything does.
  llvm::StringRef obstacle;
  bool optimizes = false, optimizesSize = false;

private:
  template <typename OpT> void read(SymbolNode &node, OpT op);
  void readOp(SymbolNode &user, mlir::Operation *op);
  void readCall(SymbolNode &user, mlir::Operation *op,
                mlir::FlatSymbolRefAttr name);
  void readConstant(SymbolNode &user, mlir::Attribute attr);
  SymbolNode *addName(SymbolNode &user, mlir::FlatSymbolRefAttr name);
  void bind(SymbolNode &a, SymbolNode *b);
  void foreseeInlining();
  void foreseeInlining(SymbolNode &node);

  llvm::DenseMap<mlir::StringAttr, SymbolNode *> byName;
  llvm::DenseMap<mlir::StringAttr, SymbolNode *> comdats;
};

} // namespace cir::lowering

#endif // STRUT_CLANG_LIB_CIR_LOWERING_SYMBOLGRAPH_H

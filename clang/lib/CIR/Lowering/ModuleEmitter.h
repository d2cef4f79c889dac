//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits a module's symbols, and holds what its functions share.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_LOWERING_MODULEEMITTER_H
#define STRUT_CLANG_LIB_CIR_LOWERING_MODULEEMITTER_H

#include "AttributeEmitter.h"
#include "DebugNodes.h"
#include "TypeEmitter.h"
#include "clang/CIR/Lowering/EmitLLVM.h"
#include "clang/CIR/Lowering/Units.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Module.h"

namespace cir::lowering {

/// The blocks of a function's labels.
using LabelMap = llvm::MapVector<mlir::StringAttr, llvm::BasicBlock *>;

class ModuleEmitter {
public:
  struct Symbol {
    llvm::GlobalValue *address = nullptr;
    mlir::Type type;
  };

  ModuleEmitter(mlir::ModuleOp source, llvm::Module &target,
                EmitOptions options);
  llvm::LogicalResult run();

  llvm::Module &getTarget() const { return target; }
  llvm::LLVMContext &getContext() const { return target.getContext(); }
  const llvm::DataLayout &getDataLayout() const {
    return target.getDataLayout();
  }
  uint64_t getSize(mlir::Type type) {
    return getDataLayout()
        .getTypeAllocSize(types.getMemory(type))
        .getKnownMinValue();
  }
  llvm::Align getAlign(mlir::Type type) {
    return getDataLayout().getABITypeAlign(types.getMemory(type));
  }

  Symbol getSymbol(mlir::StringAttr name) const { return symbols.lookup(name); }
  /// A global's initialiser may name a label before its function is emitted.
  LabelMap &getLabels(llvm::Function *function) { return labels[function]; }
  llvm::BasicBlock *getLabel(llvm::Function *function, mlir::StringAttr name);
  llvm::Constant *getLabelAddress(BlockAddrInfoAttr label, mlir::Location loc);
  /// Returns a private constant that holds \p value.
  llvm::GlobalVariable *getLiteral(llvm::Constant *value, llvm::Align align);

  /// Reports an error. Emission stops at the end of the current op.
  mlir::InFlightDiagnostic error(mlir::Location loc) {
    failed = true;
    return mlir::emitError(loc);
  }
  bool hasFailed() const { return failed; }

  const EmitOptions options;
  /// The module is to be optimised, so facts for the optimiser are worth it.
  bool optimizes = false;
  bool controlsConvergence = false;
  TypeEmitter types;
  AttributeEmitter attributes;
  DebugNodes debugNodes{*this};

private:
  void declare(FuncOp function, Unit::Role role);
  void declare(GlobalOp global, Unit::Role role);
  template <typename OpT>
  void addSymbol(OpT op, Unit::Role role, llvm::GlobalValue *value,
                 mlir::Type type);
  void define(mlir::Operation *op);
  void emitAnnotations(mlir::Operation *op, llvm::GlobalValue *value,
                       mlir::ArrayAttr list);
  llvm::GlobalValue *getKey(GlobalCtorAttr entry);
  template <typename AttrT> void emitStructors(llvm::StringRef attrName);
  void emitModuleAttributes();

  mlir::ModuleOp source;
  llvm::Module &target;
  llvm::DenseMap<mlir::StringAttr, Symbol> symbols;
  llvm::DenseMap<llvm::Function *, LabelMap> labels;
  llvm::SmallVector<llvm::GlobalValue *, 0> keptByCompiler, keptByLinker;
  llvm::SmallVector<llvm::Constant *, 0> annotations;
  bool failed = false;
};

} // namespace cir::lowering

#endif // STRUT_CLANG_LIB_CIR_LOWERING_MODULEEMITTER_H

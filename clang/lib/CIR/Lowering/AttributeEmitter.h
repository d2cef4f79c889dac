//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The LLVM attributes and metadata that CIR's ops carry.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_LOWERING_ATTRIBUTEEMITTER_H
#define STRUT_CLANG_LIB_CIR_LOWERING_ATTRIBUTEEMITTER_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/IR/Attributes.h"
#include "llvm/IR/Metadata.h"

namespace cir::lowering {

class ModuleEmitter;

class AttributeEmitter {
public:
  explicit AttributeEmitter(ModuleEmitter &module) : module(module) {}

  llvm::AttributeList getList(FuncOp function);
  /// \p call is a `cir.call` or a `cir.try_call`.
  template <typename OpT> llvm::AttributeList getList(OpT call) {
    return getList(call, call.getArgAttrsAttr(), call.getResAttrsAttr(),
                   llvm::Attribute::None, call.getNothrow(),
                   call.getSideEffect());
  }
  /// Returns what the `cir.llvm_attrs` of \p op hold.
  llvm::AttributeSet getSet(mlir::Operation *op);

  llvm::MDNode *getNode(MDNodeAttr node);
  /// Returns what LLVM knows a class by. A node stands for one that no other
  /// module has.
  llvm::Metadata *getTypeId(llvm::Metadata *id);
  /// A symbol has many `!type` nodes, which \p list holds as pairs of an offset
  /// and an id.
  llvm::SmallVector<llvm::MDNode *> getTypeEntries(mlir::Operation *op,
                                                   llvm::MDNode *list);
  /// Calls \p attach with each kind and node in the `cir.metadata` of \p op.
  void
  forEachNode(mlir::Operation *op,
              llvm::function_ref<void(llvm::StringRef, llvm::MDNode *)> attach);
  /// Gives \p instruction the `cir.metadata` of \p op.
  void annotate(llvm::Instruction *instruction, mlir::Operation *op);

private:
  /// All that decides a list: the discardable, argument and result attributes,
  /// and the inherent flags.
  using Key = std::tuple<mlir::DictionaryAttr, mlir::ArrayAttr, mlir::ArrayAttr,
                         unsigned>;

  llvm::AttributeList getList(mlir::Operation *op, mlir::ArrayAttr argAttrs,
                              mlir::ArrayAttr resultAttrs,
                              llvm::Attribute::AttrKind inlining, bool nothrow,
                              std::optional<SideEffect> effect);
  llvm::AttributeSet getValueSet(mlir::Operation *op, mlir::Attribute attrs);
  void add(llvm::AttrBuilder &builder, mlir::Operation *op,
           llvm::StringRef name, mlir::Attribute value);

  ModuleEmitter &module;
  llvm::DenseMap<Key, llvm::AttributeList> lists;
  llvm::DenseMap<mlir::Attribute, llvm::AttributeSet> sets;
  llvm::DenseMap<mlir::Attribute, llvm::MDNode *> nodes;
  llvm::DenseMap<llvm::Metadata *, llvm::MDNode *> localTypes;
};

} // namespace cir::lowering

#endif // STRUT_CLANG_LIB_CIR_LOWERING_ATTRIBUTEEMITTER_H

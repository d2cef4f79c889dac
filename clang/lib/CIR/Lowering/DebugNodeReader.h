//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares the reader of one `#cir.di`, which checks each field as it takes it.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_LOWERING_DEBUGNODEREADER_H
#define STRUT_CLANG_LIB_CIR_LOWERING_DEBUGNODEREADER_H

#include "DebugNodes.h"
#include "ModuleEmitter.h"
#include "llvm/BinaryFormat/Dwarf.h"

namespace cir::lowering {

/// Reads one node, and reports the first thing that is wrong with it.
class DebugNodeReader {
public:
  DebugNodeReader(DebugNodes &table, mlir::Location loc, unsigned id,
                  DebugNodeAttr node)
      : table(table), module(table.module), context(module.getContext()),
        loc(loc), id(id), limit(id), kind(node.getKind()),
        fields(node.getFields()) {}

  /// Returns null after an error.
  llvm::MDNode *read();
  void readLists(llvm::MDNode *node);

private:
  enum Presence : bool { Optional, Required };

  void fail(const llvm::Twine &message) {
    if (!module.hasFailed())
      module.error(loc) << "debug node " << id << " (" << kind << ") "
                        << message;
  }
  void reject(llvm::StringRef name) { fail("has an invalid '" + name + "'"); }

  template <typename AttrT>
  AttrT getField(llvm::StringRef name, Presence presence = Optional) {
    mlir::Attribute value = fields.get(name);
    numRead += value != nullptr;
    if (!value && presence == Required)
      fail("needs '" + name + "'");
    else if (value && !llvm::isa<AttrT>(value))
      reject(name);
    return llvm::dyn_cast_or_null<AttrT>(value);
  }
  uint64_t getNumber(llvm::StringRef name, uint64_t max = UINT32_MAX);
  bool getFlag(llvm::StringRef name) {
    return !!getField<mlir::UnitAttr>(name);
  }
  llvm::MDString *getString(llvm::StringRef name, Presence presence = Optional);
  llvm::dwarf::Tag getTag(llvm::ArrayRef<llvm::dwarf::Tag> allowed);
  llvm::DINode::DIFlags getFlags(llvm::DINode::DIFlags allowed);
  llvm::MDNode *getAnnotations();

  template <typename... NodeTs>
  llvm::MDNode *resolve(llvm::StringRef name, mlir::Attribute reference) {
    auto number = llvm::dyn_cast<DebugID>(reference);
    uint64_t index = number ? number.getValue().getLimitedValue() : UINT64_MAX;
    llvm::MDNode *node = index < limit ? table.make(index) : nullptr;
    if (llvm::isa_and_present<NodeTs...>(node))
      return node;
    reject(name);
    return nullptr;
  }
  template <typename NodeT>
  NodeT *getNode(llvm::StringRef name, Presence presence = Optional) {
    auto reference = getField<DebugID>(name, presence);
    return reference
               ? llvm::cast_or_null<NodeT>(resolve<NodeT>(name, reference))
               : nullptr;
  }
  template <typename... NodeTs> llvm::MDTuple *getList(llvm::StringRef name) {
    auto list = getField<mlir::ArrayAttr>(name);
    if (!list)
      return nullptr;
    bool isFiltered = module.options.unit && kind == "DICompileUnit";
    llvm::SmallVector<llvm::Metadata *> items;
    for (mlir::Attribute item : list)
      if (auto number = llvm::dyn_cast<DebugID>(item);
          !isFiltered || !number ||
          table.isListed(number.getValue().getLimitedValue(UINT32_MAX - 2)))
        items.push_back(resolve<NodeTs...>(name, item));
    return llvm::MDTuple::get(context, items);
  }
  /// Returns a type that an object can have.
  llvm::DIType *getObjectType(llvm::StringRef name);
  llvm::Metadata *box(uint64_t value) {
    return llvm::ConstantAsMetadata::get(
        llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), value));
  }

  llvm::Metadata *getConstant(llvm::StringRef name);

  // In DebugTypeNodes.cpp.
  llvm::MDNode *readBasicType();
  llvm::MDNode *readDerivedType();
  llvm::MDNode *readCompositeType();
  llvm::MDNode *readSubroutineType();
  llvm::MDNode *readSubrange();
  llvm::MDNode *readEnumerator();
  llvm::MDNode *readTemplateType();
  llvm::MDNode *readTemplateValue();
  void readMembers(llvm::DICompositeType *record);

  llvm::MDNode *readUnit();
  llvm::MDNode *readFile();
  llvm::MDNode *readNamespace();
  llvm::MDNode *readImport();
  llvm::MDNode *readSubprogram();
  llvm::MDNode *readBlock();
  llvm::MDNode *readLocal();
  llvm::MDNode *readLabel();
  llvm::MDNode *readGlobal();

  DebugNodes &table;
  ModuleEmitter &module;
  llvm::LLVMContext &context;
  mlir::Location loc;
  unsigned id;
  /// A field may name the nodes below this.
  size_t limit;
  llvm::StringRef kind;
  mlir::DictionaryAttr fields;
  unsigned numRead = 0;
};

} // namespace cir::lowering

#endif // STRUT_CLANG_LIB_CIR_LOWERING_DEBUGNODEREADER_H

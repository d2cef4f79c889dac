//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads the table of debug nodes. A node names only earlier nodes, so one pass
// makes them all. The exceptions are the lists of a unit, a record and a
// function, which a second pass fills in.
//
//===----------------------------------------------------------------------===//

#include "DebugNodes.h"
#include "ModuleEmitter.h"
#include "llvm/BinaryFormat/Dwarf.h"

using namespace cir;
using namespace cir::lowering;
using namespace llvm;

/// Reads one node, and reports the first thing that is wrong with it.
class cir::lowering::DebugNodeReader {
public:
  DebugNodeReader(DebugNodes &table, mlir::Location loc, unsigned id,
                  DebugNodeAttr node)
      : table(table), module(table.module), context(module.getContext()),
        loc(loc), id(id), kind(node.getKind()), fields(node.getFields()) {}

  /// Returns null after an error.
  MDNode *read();
  void readLists(MDNode *node);

private:
  enum Presence : bool { Optional, Required };

  void fail(const Twine &message) {
    if (!module.hasFailed())
      module.error(loc) << "debug node " << id << " (" << kind << ") "
                        << message;
  }
  void reject(StringRef name) { fail("has an invalid '" + name + "'"); }

  template <typename AttrT>
  AttrT getField(StringRef name, Presence presence = Optional) {
    mlir::Attribute value = fields.get(name);
    numRead += value != nullptr;
    if (!value && presence == Required)
      fail("needs '" + name + "'");
    else if (value && !isa<AttrT>(value))
      reject(name);
    return dyn_cast_or_null<AttrT>(value);
  }
  uint64_t getNumber(StringRef name, uint64_t max = UINT32_MAX);
  bool getFlag(StringRef name) { return !!getField<mlir::UnitAttr>(name); }
  MDString *getString(StringRef name, Presence presence = Optional);
  dwarf::Tag getTag(ArrayRef<dwarf::Tag> allowed);
  DINode::DIFlags getFlags(DINode::DIFlags allowed);
  MDNode *getAnnotations();

  template <typename... NodeTs>
  MDNode *resolve(StringRef name, mlir::Attribute reference) {
    auto number = dyn_cast<DebugID>(reference);
    uint64_t index = number ? number.getValue().getLimitedValue() : UINT64_MAX;
    if (index < table.nodes.size() && isa<NodeTs...>(table.nodes[index]))
      return table.nodes[index];
    reject(name);
    return nullptr;
  }
  template <typename NodeT>
  NodeT *getNode(StringRef name, Presence presence = Optional) {
    auto reference = getField<DebugID>(name, presence);
    return reference ? cast_or_null<NodeT>(resolve<NodeT>(name, reference))
                     : nullptr;
  }
  template <typename... NodeTs> MDTuple *getList(StringRef name) {
    auto list = getField<mlir::ArrayAttr>(name);
    if (!list)
      return nullptr;
    return MDTuple::get(context, map_to_vector(list, [&](mlir::Attribute item) {
                          return static_cast<Metadata *>(
                              resolve<NodeTs...>(name, item));
                        }));
  }
  /// Returns a type that an object can have.
  DIType *getObjectType(StringRef name);
  Metadata *box(uint64_t value) {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt64Ty(context), value));
  }

  MDNode *readUnit();
  MDNode *readFile();
  MDNode *readBasicType();
  MDNode *readDerivedType();
  MDNode *readCompositeType();
  MDNode *readSubroutineType();
  MDNode *readSubrange();
  MDNode *readEnumerator();
  MDNode *readSubprogram();
  MDNode *readBlock();
  MDNode *readLocal();
  MDNode *readLabel();
  MDNode *readGlobal();

  DebugNodes &table;
  ModuleEmitter &module;
  LLVMContext &context;
  mlir::Location loc;
  unsigned id;
  StringRef kind;
  mlir::DictionaryAttr fields;
  unsigned numRead = 0;
};

//===----------------------------------------------------------------------===//
// Fields
//===----------------------------------------------------------------------===//

uint64_t DebugNodeReader::getNumber(StringRef name, uint64_t max) {
  auto number = getField<mlir::IntegerAttr>(name);
  uint64_t value = number ? number.getValue().getLimitedValue() : 0;
  if (value <= max)
    return value;
  reject(name);
  return 0;
}

MDString *DebugNodeReader::getString(StringRef name, Presence presence) {
  auto text = getField<mlir::StringAttr>(name, presence);
  return text && !text.empty() ? MDString::get(context, text) : nullptr;
}

dwarf::Tag DebugNodeReader::getTag(ArrayRef<dwarf::Tag> allowed) {
  auto name = getField<mlir::StringAttr>("tag");
  for (dwarf::Tag tag : allowed)
    if (name && name == dwarf::TagString(tag))
      return tag;
  reject("tag");
  return allowed.front();
}

DINode::DIFlags DebugNodeReader::getFlags(DINode::DIFlags allowed) {
  uint64_t flags = getNumber("flags");
  if (flags & ~uint64_t(allowed))
    reject("flags");
  return static_cast<DINode::DIFlags>(flags & allowed);
}

MDNode *DebugNodeReader::getAnnotations() {
  auto list = getField<MDNodeAttr>("annotations");
  if (!list)
    return nullptr;
  for (mlir::Attribute item : list.getOperands()) {
    auto pair = dyn_cast<MDNodeAttr>(item);
    if (!pair || pair.getOperands().size() != 2 ||
        !all_of(pair.getOperands(), IsaPred<mlir::StringAttr>))
      reject("annotations");
  }
  return module.attributes.getNode(list);
}

DIType *DebugNodeReader::getObjectType(StringRef name) {
  auto *type = getNode<DIType>(name, Required);
  if (type && type->getTag() == dwarf::DW_TAG_member)
    reject(name);
  return type;
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

MDNode *DebugNodeReader::readBasicType() {
  return DIBasicType::get(
      context,
      getTag({dwarf::DW_TAG_base_type, dwarf::DW_TAG_unspecified_type}),
      getString("name", Required), getNumber("size"), 0,
      getNumber("encoding", UINT8_MAX), 0, getNumber("dataSize"),
      DINode::FlagZero);
}

MDNode *DebugNodeReader::readDerivedType() {
  dwarf::Tag tag = getTag(
      {dwarf::DW_TAG_member, dwarf::DW_TAG_pointer_type, dwarf::DW_TAG_typedef,
       dwarf::DW_TAG_const_type, dwarf::DW_TAG_volatile_type,
       dwarf::DW_TAG_restrict_type, dwarf::DW_TAG_atomic_type});
  bool isMember = tag == dwarf::DW_TAG_member;
  DIType *base = isMember || fields.contains("baseType")
                     ? getObjectType("baseType")
                     : nullptr;
  DINode::DIFlags flags =
      getFlags(isMember ? DINode::FlagBitField : DINode::FlagZero);
  // The extra data of a bit-field is the offset of its storage unit.
  Metadata *storage = flags ? box(getNumber("extraData", UINT64_MAX)) : nullptr;
  return DIDerivedType::get(
      context, tag, getString("name"), getNode<DIFile>("file"),
      getNumber("line"), getNode<DIScope>("scope"), base,
      box(getNumber("size", UINT64_MAX)), getNumber("align"),
      box(getNumber("offset", UINT64_MAX)), std::nullopt, std::nullopt, flags,
      storage, getAnnotations());
}

MDNode *DebugNodeReader::readCompositeType() {
  dwarf::Tag tag =
      getTag({dwarf::DW_TAG_structure_type, dwarf::DW_TAG_union_type,
              dwarf::DW_TAG_array_type, dwarf::DW_TAG_enumeration_type});
  bool isArray = tag == dwarf::DW_TAG_array_type;
  DINode::DIFlags flags =
      getFlags(isArray ? DINode::FlagVector : DINode::FlagFwdDecl);
  bool isRecord = false;
  DIType *base = nullptr;
  MDTuple *elements = nullptr;
  if (isArray) {
    base = getObjectType("baseType");
    elements = getList<DISubrange>("elements");
  } else if (tag == dwarf::DW_TAG_enumeration_type) {
    base = flags ? nullptr : getObjectType("baseType");
    elements = getList<DIEnumerator>("elements");
  } else {
    isRecord = !!getField<mlir::ArrayAttr>("elements");
  }

  auto create = [&](auto... operands) {
    return isRecord ? DICompositeType::getDistinct(context, operands...)
                    : DICompositeType::get(context, operands...);
  };
  Metadata *none = nullptr;
  return create(tag, getString("name"), getNode<DIFile>("file"),
                getNumber("line"), getNode<DIScope>("scope"), base,
                box(getNumber("size", UINT64_MAX)), getNumber("align"), box(0),
                flags, elements, 0, std::nullopt, none, none,
                static_cast<MDString *>(nullptr), none, none, none, none, none,
                getAnnotations());
}

MDNode *DebugNodeReader::readSubroutineType() {
  SmallVector<Metadata *> types;
  if (auto list = getField<mlir::ArrayAttr>("types"))
    for (auto [index, item] : enumerate(list)) {
      // A gap stands for a void result, or for the `...` at the end.
      bool isGap =
          isa<mlir::UnitAttr>(item) && (index == 0 || index + 1 == list.size());
      types.push_back(isGap ? nullptr : resolve<DIType>("types", item));
    }
  return DISubroutineType::get(context, DINode::FlagZero,
                               getNumber("cc", UINT8_MAX),
                               MDTuple::get(context, types));
}

MDNode *DebugNodeReader::readSubrange() {
  Metadata *count = getNode<DILocalVariable>("countVariable");
  if (!count)
    count = box(getNumber("count", UINT64_MAX));
  return DISubrange::get(context, count, nullptr, nullptr, nullptr);
}

MDNode *DebugNodeReader::readEnumerator() {
  auto value = getField<mlir::IntegerAttr>("value", Required);
  if (!value || !value.getValue().getBitWidth()) {
    reject("value");
    return nullptr;
  }
  return DIEnumerator::get(context, value.getValue(), getFlag("isUnsigned"),
                           getString("name", Required));
}

//===----------------------------------------------------------------------===//
// Scopes and what they declare
//===----------------------------------------------------------------------===//

MDNode *DebugNodeReader::readUnit() {
  auto *unit = DICompileUnit::getDistinct(
      context, DISourceLanguageName(getNumber("language", UINT16_MAX)),
      getNode<DIFile>("file", Required), getString("producer"),
      getFlag("isOptimized"), getString("flags"), 0,
      getString("splitDebugFilename"),
      getNumber("emissionKind", DICompileUnit::LastEmissionKind), nullptr,
      nullptr, nullptr, nullptr, nullptr, 0, getFlag("splitDebugInlining"),
      getFlag("debugInfoForProfiling"),
      getNumber("nameTableKind",
                to_underlying(
                    DICompileUnit::DebugNameTableKind::LastDebugNameTableKind)),
      getFlag("rangesBaseAddress"), nullptr, nullptr);
  for (StringRef list : {"enums", "retainedTypes", "globals"})
    getField<mlir::ArrayAttr>(list);
  module.getTarget().getOrInsertNamedMetadata("llvm.dbg.cu")->addOperand(unit);
  MDString *notes = getString("coverageNotes");
  MDString *data = getString("coverageData");
  if (notes || data) {
    MDString *none = MDString::get(context, "");
    module.getTarget()
        .getOrInsertNamedMetadata("llvm.gcov")
        ->addOperand(MDNode::get(
            context, {notes ? notes : none, data ? data : none, unit}));
  }
  return unit;
}

MDNode *DebugNodeReader::readFile() {
  std::optional<DIFile::ChecksumInfo<MDString *>> checksum;
  if (MDString *digest = getString("checksum")) {
    auto name = getField<mlir::StringAttr>("checksumkind", Required);
    if (auto method = DIFile::getChecksumKind(name ? name.getValue() : ""))
      checksum.emplace(*method, digest);
    else
      reject("checksumkind");
  }
  auto source = getField<mlir::StringAttr>("source");
  DIFile *file = DIFile::get(context, getString("filename", Required),
                             getString("directory"), checksum,
                             source ? MDString::get(context, source) : nullptr);
  if (auto spelling = getField<mlir::StringAttr>("spelling"))
    table.files.try_emplace(spelling, file);
  return file;
}

MDNode *DebugNodeReader::readSubprogram() {
  auto *unit = getNode<DICompileUnit>("unit");
  auto *file = getNode<DIFile>("file", Required);
  auto create = [&](auto... operands) {
    return unit ? DISubprogram::getDistinct(context, operands...)
                : DISubprogram::get(context, operands...);
  };
  if (unit)
    getField<mlir::ArrayAttr>("retainedNodes");
  Metadata *none = nullptr;
  return create(
      static_cast<Metadata *>(file), getString("name"),
      getString("linkageName"), file, getNumber("line"),
      getNode<DISubroutineType>("type", Required), getNumber("scopeLine"), none,
      0, 0,
      getFlags(DINode::FlagPrototyped | DINode::FlagArtificial |
               DINode::FlagNoReturn | DINode::FlagAllCallsDescribed),
      DISubprogram::toSPFlags(getFlag("isLocal"), unit, getFlag("isOptimized")),
      unit, none, none, none, none, getAnnotations(),
      static_cast<MDString *>(nullptr), getFlag("keyInstructions"));
}

MDNode *DebugNodeReader::readBlock() {
  return DILexicalBlock::getDistinct(context,
                                     getNode<DILocalScope>("scope", Required),
                                     getNode<DIFile>("file", Required),
                                     getNumber("line"), getNumber("column"));
}

MDNode *DebugNodeReader::readLocal() {
  return DILocalVariable::get(
      context,
      static_cast<Metadata *>(getNode<DILocalScope>("scope", Required)),
      getString("name"), getNode<DIFile>("file"), getNumber("line"),
      getObjectType("type"), getNumber("arg", UINT16_MAX),
      getFlags(DINode::FlagArtificial), getNumber("align"), getAnnotations());
}

MDNode *DebugNodeReader::readLabel() {
  return DILabel::get(
      context,
      static_cast<Metadata *>(getNode<DILocalScope>("scope", Required)),
      getString("name", Required), getNode<DIFile>("file"), getNumber("line"),
      getNumber("column"), false, std::nullopt);
}

/// A constant that has no storage has its `value` instead.
MDNode *DebugNodeReader::readGlobal() {
  auto *variable = DIGlobalVariable::getDistinct(
      context, static_cast<Metadata *>(getNode<DIScope>("scope")),
      getString("name"), getString("linkageName"), getNode<DIFile>("file"),
      getNumber("line"), getObjectType("type"), getFlag("isLocal"), true,
      nullptr, nullptr, getNumber("align"), getAnnotations());
  SmallVector<uint64_t, 3> expression;
  if (fields.contains("value"))
    expression = {dwarf::DW_OP_constu, getNumber("value", UINT64_MAX),
                  dwarf::DW_OP_stack_value};
  return DIGlobalVariableExpression::get(
      context, variable, DIExpression::get(context, expression));
}

MDNode *DebugNodeReader::read() {
  using Self = DebugNodeReader;
  auto reader = StringSwitch<MDNode *(Self::*)()>(kind)
                    .Case("DILocalVariable", &Self::readLocal)
                    .Case("DILexicalBlock", &Self::readBlock)
                    .Case("DIDerivedType", &Self::readDerivedType)
                    .Case("DICompositeType", &Self::readCompositeType)
                    .Case("DISubroutineType", &Self::readSubroutineType)
                    .Case("DISubprogram", &Self::readSubprogram)
                    .Case("DISubrange", &Self::readSubrange)
                    .Case("DIEnumerator", &Self::readEnumerator)
                    .Case("DIBasicType", &Self::readBasicType)
                    .Case("DIGlobalVariable", &Self::readGlobal)
                    .Case("DILabel", &Self::readLabel)
                    .Case("DIFile", &Self::readFile)
                    .Case("DICompileUnit", &Self::readUnit)
                    .Default(nullptr);
  if (!reader)
    fail("is of no known kind");
  else if (getNumber("id") != id)
    fail("must have its position as its 'id'");
  MDNode *node = module.hasFailed() ? nullptr : (this->*reader)();
  if (numRead != fields.size())
    fail("has a field that does not belong to it");
  return module.hasFailed() ? nullptr : node;
}

void DebugNodeReader::readLists(MDNode *node) {
  if (auto *unit = dyn_cast<DICompileUnit>(node)) {
    unit->replaceEnumTypes(getList<DICompositeType>("enums"));
    unit->replaceRetainedTypes(getList<DIType>("retainedTypes"));
    unit->replaceGlobalVariables(
        getList<DIGlobalVariableExpression>("globals"));
  } else if (auto *function = dyn_cast<DISubprogram>(node)) {
    function->replaceRetainedNodes(
        getList<DILocalVariable, DILabel>("retainedNodes"));
  } else if (auto *record = dyn_cast<DICompositeType>(node)) {
    record->replaceElements(getList<DIDerivedType>("elements"));
    for (DINode *member : record->getElements())
      if (member && member->getTag() != dwarf::DW_TAG_member)
        reject("elements");
  }
}

//===----------------------------------------------------------------------===//
// The table
//===----------------------------------------------------------------------===//

void DebugNodes::emit(mlir::ModuleOp source) {
  mlir::Attribute attr = source->getAttr(debugInfoAttrName);
  if (!attr)
    return;
  auto list = dyn_cast<mlir::ArrayAttr>(attr);
  if (!list || !all_of(list, IsaPred<DebugNodeAttr>)) {
    module.error(source.getLoc())
        << "'" << debugInfoAttrName << "' must be a list of #cir.di";
    return;
  }
  auto getReader = [&](unsigned id) {
    return DebugNodeReader(*this, source.getLoc(), id,
                           cast<DebugNodeAttr>(list[id]));
  };
  for (unsigned id : seq(list.size())) {
    MDNode *node = getReader(id).read();
    if (!node)
      return;
    nodes.push_back(node);
  }
  for (auto [id, node] : enumerate(nodes))
    if (node->isDistinct())
      getReader(id).readLists(node);
}

MDNode *DebugNodes::get(mlir::Location loc) {
  DebugID id = getFusedNode(loc);
  if (!id || nodes.empty())
    return nullptr;
  uint64_t index = id.getValue().getLimitedValue();
  if (index < nodes.size())
    return nodes[index];
  module.error(loc) << "there is no debug node " << index;
  return nullptr;
}

DIFile *DebugNodes::getFile(mlir::StringAttr name) {
  DIFile *&file = files[name];
  if (!file)
    file = DIFile::get(module.getContext(), name.getValue(), "");
  return file;
}

void DebugNodes::describe(GlobalObject &symbol, mlir::Location loc) {
  MDNode *node = get(loc);
  if (!node)
    return;
  if (isa<Function>(symbol) ? isa<DISubprogram>(node)
                            : isa<DIGlobalVariableExpression>(node))
    symbol.addMetadata(LLVMContext::MD_dbg, *node);
  else
    module.error(loc) << "this debug node cannot describe the symbol '"
                      << symbol.getName() << "'";
}

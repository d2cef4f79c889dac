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
#include "DebugNodeReader.h"

using namespace cir;
using namespace cir::lowering;
using namespace llvm;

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

Metadata *DebugNodeReader::getConstant(StringRef name) {
  auto number = getField<mlir::IntegerAttr>(name);
  if (number && number.getValue().getBitWidth())
    return ConstantAsMetadata::get(
        ConstantInt::get(context, number.getValue()));
  if (number)
    reject(name);
  return nullptr;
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
  for (StringRef list : {"enums", "retainedTypes", "globals", "imports"})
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

MDNode *DebugNodeReader::readNamespace() {
  return DINamespace::get(
      context, static_cast<Metadata *>(getNode<DINamespace>("scope")),
      getString("name"), getFlag("exportSymbols"));
}

MDNode *DebugNodeReader::readImport() {
  auto entity = getField<DebugID>("entity", Required);
  return DIImportedEntity::get(
      context,
      getTag(
          {dwarf::DW_TAG_imported_module, dwarf::DW_TAG_imported_declaration}),
      getNode<DIScope>("scope", Required),
      entity ? resolve<DINamespace, DIType, DISubprogram, DIGlobalVariable>(
                   "entity", entity)
             : nullptr,
      getNode<DIFile>("file"), getNumber("line"), getString("name"));
}

MDNode *DebugNodeReader::readSubprogram() {
  auto *unit = getNode<DICompileUnit>("unit");
  auto *file = getNode<DIFile>("file", Required);
  auto create = [&](auto... operands) {
    return unit ? DISubprogram::getDistinct(context, operands...)
                : DISubprogram::get(context, operands...);
  };
  getField<mlir::ArrayAttr>("retainedNodes");
  Metadata *scope = getNode<DIScope>("scope"), *none = nullptr;
  auto *declaration = unit ? getNode<DISubprogram>("declaration") : nullptr;
  if (declaration && declaration->isDefinition())
    reject("declaration");
  DISubprogram::DISPFlags properties = DISubprogram::toSPFlags(
      getFlag("isLocal"), unit, getFlag("isOptimized"),
      getNumber("virtuality", dwarf::DW_VIRTUALITY_max));
  if (getFlag("isDeleted"))
    properties |= DISubprogram::SPFlagDeleted;
  return create(
      scope ? scope : file, getString("name"), getString("linkageName"), file,
      getNumber("line"), getNode<DISubroutineType>("type", Required),
      getNumber("scopeLine"), getNode<DICompositeType>("containingType"),
      getNumber("virtualIndex"), 0,
      getFlags(DINode::FlagPrototyped | DINode::FlagArtificial |
               DINode::FlagNoReturn | DINode::FlagAllCallsDescribed |
               DINode::FlagAccessibility | DINode::FlagExplicit |
               DINode::FlagStaticMember | DINode::FlagThunk |
               DINode::FlagLValueReference | DINode::FlagRValueReference),
      properties, unit, getList<DITemplateParameter>("templateParams"),
      declaration, none, none, getAnnotations(),
      static_cast<MDString *>(nullptr), getFlag("keyInstructions"));
}

MDNode *DebugNodeReader::readBlock() {
  return DILexicalBlock::getDistinct(context,
                                     getNode<DILocalScope>("scope", Required),
                                     getNode<DIFile>("file", Required),
                                     getNumber("line"), getNumber("column"));
}

/// A variable may lie at an `offset` in its slot or, if it `isIndirect`, in
/// what that points to.
MDNode *DebugNodeReader::readLocal() {
  SmallVector<uint64_t, 3> path;
  if (getFlag("isIndirect"))
    path.push_back(dwarf::DW_OP_deref);
  DIExpression::appendOffset(path, getNumber("offset", INT64_MAX));
  if (!path.empty())
    table.paths[id] = DIExpression::get(context, path);
  return DILocalVariable::get(
      context,
      static_cast<Metadata *>(getNode<DILocalScope>("scope", Required)),
      getString("name"), getNode<DIFile>("file"), getNumber("line"),
      getObjectType("type"), getNumber("arg", UINT16_MAX),
      getFlags(DINode::FlagArtificial | DINode::FlagObjectPointer),
      getNumber("align"), getAnnotations());
}

MDNode *DebugNodeReader::readLabel() {
  return DILabel::get(
      context,
      static_cast<Metadata *>(getNode<DILocalScope>("scope", Required)),
      getString("name", Required), getNode<DIFile>("file"), getNumber("line"),
      getNumber("column"), false, std::nullopt);
}

/// A constant that has no storage has its `value` instead. A variable that
/// `isExternal` has a symbol, which another file defines.
MDNode *DebugNodeReader::readGlobal() {
  bool hasExpression = !getFlag("isDeclaration");
  bool isDefinition = !getFlag("isExternal") && hasExpression;
  auto *member = getNode<DIDerivedType>("declaration");
  if (member && !member->isStaticMember())
    reject("declaration");
  auto *variable = DIGlobalVariable::getDistinct(
      context, static_cast<Metadata *>(getNode<DIScope>("scope")),
      getString("name"), getString("linkageName"), getNode<DIFile>("file"),
      getNumber("line"), getObjectType("type"), getFlag("isLocal"),
      isDefinition, member, getList<DITemplateParameter>("templateParams"),
      getNumber("align"), getAnnotations());
  if (!hasExpression)
    return variable;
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
                    .Case("DITemplateTypeParameter", &Self::readTemplateType)
                    .Case("DITemplateValueParameter", &Self::readTemplateValue)
                    .Case("DINamespace", &Self::readNamespace)
                    .Case("DIImportedEntity", &Self::readImport)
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
  limit = table.entries.size();
  if (auto *unit = dyn_cast<DICompileUnit>(node)) {
    unit->replaceEnumTypes(getList<DICompositeType>("enums"));
    unit->replaceRetainedTypes(getList<DIType>("retainedTypes"));
    unit->replaceGlobalVariables(
        getList<DIGlobalVariableExpression>("globals"));
    unit->replaceImportedEntities(getList<DIImportedEntity>("imports"));
  } else if (auto *function = dyn_cast<DISubprogram>(node)) {
    function->replaceRetainedNodes(
        getList<DILocalVariable, DILabel, DIImportedEntity>("retainedNodes"));
  } else if (auto *record = dyn_cast<DICompositeType>(node)) {
    readMembers(record);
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
  this->source = source;
  entries = list.getValue();
  nodes.resize(entries.size());
  const Unit *unit = module.options.unit;
  for (auto [id, entry] : enumerate(entries)) {
    StringRef kind = cast<DebugNodeAttr>(entry).getKind();
    if ((!unit || kind == "DIFile" || kind == "DICompileUnit") && !make(id))
      return;
  }
  if (!unit)
    return finish();
  for (GlobalOp global : source.getOps<GlobalOp>())
    if (DebugID id = getFusedNode(global.getLoc()))
      absent.insert(id.getValue().getLimitedValue(entries.size()));
}

MDNode *DebugNodes::make(unsigned id) {
  MDNode *&node = nodes[id];
  if (node)
    return node;
  node = DebugNodeReader(*this, source.getLoc(), id,
                         cast<DebugNodeAttr>(entries[id]))
             .read();
  if (node && (node->isDistinct() || isa<DISubprogram>(node)))
    unfinished.push_back(id);
  return node;
}

void DebugNodes::finish() {
  // A list may name nodes that are not made yet, and that have lists.
  while (!unfinished.empty())
    for (unsigned id : std::exchange(unfinished, {}))
      DebugNodeReader(*this, source.getLoc(), id,
                      cast<DebugNodeAttr>(entries[id]))
          .readLists(nodes[id]);
}

bool DebugNodes::isListed(unsigned id) const {
  if (absent.contains(id))
    return false;
  if (module.options.unit->isFirst || id >= nodes.size() || nodes[id])
    return true;
  // A `using` at file scope applies wherever the debugger is stopped.
  auto node = cast<DebugNodeAttr>(entries[id]);
  auto scope = node.getFields().getAs<DebugID>("scope");
  return node.getKind() == "DIImportedEntity" && scope &&
         scope.getValue().ult(nodes.size()) &&
         isa_and_present<DICompileUnit>(nodes[scope.getValue().getZExtValue()]);
}

MDNode *DebugNodes::get(mlir::Location loc) {
  DebugID id = getFusedNode(loc);
  if (!id || nodes.empty())
    return nullptr;
  uint64_t index = id.getValue().getLimitedValue();
  if (index < nodes.size())
    return make(index);
  module.error(loc) << "there is no debug node " << index;
  return nullptr;
}

ArrayRef<uint64_t> DebugNodes::getPath(mlir::Location loc) const {
  DIExpression *path =
      paths.lookup(getFusedNode(loc).getValue().getLimitedValue());
  return path ? path->getElements() : ArrayRef<uint64_t>();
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
  absent.erase(getFusedNode(loc).getValue().getZExtValue());
  if (isa<Function>(symbol) ? isa<DISubprogram>(node)
                            : isa<DIGlobalVariableExpression>(node))
    symbol.addMetadata(LLVMContext::MD_dbg, *node);
  else
    module.error(loc) << "this debug node cannot describe the symbol '"
                      << symbol.getName() << "'";
}

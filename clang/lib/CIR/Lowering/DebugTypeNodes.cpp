//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads the debug nodes of types, and of their parts.
//
//===----------------------------------------------------------------------===//

#include "DebugNodeReader.h"

using namespace cir;
using namespace cir::lowering;
using namespace llvm;

static bool isPartOfRecord(dwarf::Tag tag) {
  return is_contained(
      {dwarf::DW_TAG_member, dwarf::DW_TAG_inheritance, dwarf::DW_TAG_variable},
      tag);
}

DIType *DebugNodeReader::getObjectType(StringRef name) {
  auto *type = getNode<DIType>(name, Required);
  if (type && isPartOfRecord(type->getTag()))
    reject(name);
  return type;
}

MDNode *DebugNodeReader::readBasicType() {
  return DIBasicType::get(
      context,
      getTag({dwarf::DW_TAG_base_type, dwarf::DW_TAG_unspecified_type}),
      getString("name", Required), getNumber("size"), 0,
      getNumber("encoding", UINT8_MAX), 0, getNumber("dataSize"),
      DINode::FlagZero);
}

MDNode *DebugNodeReader::readDerivedType() {
  using namespace dwarf;
  Tag tag = getTag(
      {DW_TAG_member, DW_TAG_pointer_type, DW_TAG_typedef, DW_TAG_const_type,
       DW_TAG_volatile_type, DW_TAG_restrict_type, DW_TAG_atomic_type,
       DW_TAG_reference_type, DW_TAG_rvalue_reference_type,
       DW_TAG_ptr_to_member_type, DW_TAG_inheritance, DW_TAG_variable});
  bool isPart = isPartOfRecord(tag);
  DIType *base = isPart || fields.contains("baseType")
                     ? getObjectType("baseType")
                     : nullptr;
  DINode::DIFlags allowed = DINode::FlagAccessibility | DINode::FlagArtificial;
  if (tag == DW_TAG_inheritance)
    allowed |= DINode::FlagVirtual;
  else if (isPart)
    allowed |= DINode::FlagBitField | DINode::FlagStaticMember;
  else if (tag == DW_TAG_pointer_type)
    allowed |= DINode::FlagObjectPointer;
  DINode::DIFlags flags = getFlags(allowed);

  Metadata *extra = nullptr;
  if (flags & DINode::FlagStaticMember)
    extra = getConstant("extraData");
  else if (flags & DINode::FlagBitField)
    // The offset of its storage unit.
    extra = box(getNumber("extraData", UINT64_MAX));
  else if (tag == DW_TAG_ptr_to_member_type)
    extra = getNode<DICompositeType>("extraData", Required);
  return DIDerivedType::get(
      context, tag, getString("name"), getNode<DIFile>("file"),
      getNumber("line"), getNode<DIScope>("scope"), base,
      box(getNumber("size", UINT64_MAX)), getNumber("align"),
      box(getNumber("offset", UINT64_MAX)), std::nullopt, std::nullopt, flags,
      extra, getAnnotations());
}

MDNode *DebugNodeReader::readCompositeType() {
  dwarf::Tag tag =
      getTag({dwarf::DW_TAG_structure_type, dwarf::DW_TAG_class_type,
              dwarf::DW_TAG_union_type, dwarf::DW_TAG_array_type,
              dwarf::DW_TAG_enumeration_type});
  bool isArray = tag == dwarf::DW_TAG_array_type;
  DINode::DIFlags flags = getFlags(
      isArray
          ? DINode::FlagVector
          : DINode::FlagFwdDecl | DINode::FlagEnumClass |
                DINode::FlagNonTrivial | DINode::FlagTypePassByValue |
                DINode::FlagTypePassByReference | DINode::FlagExportSymbols);
  bool isRecord = false;
  DIType *base = nullptr;
  MDTuple *elements = nullptr;
  if (isArray) {
    base = getObjectType("baseType");
    elements = getList<DISubrange>("elements");
  } else if (tag == dwarf::DW_TAG_enumeration_type) {
    base = flags & DINode::FlagFwdDecl ? nullptr : getObjectType("baseType");
    elements = getList<DIEnumerator>("elements");
  } else if (getField<mlir::ArrayAttr>("elements")) {
    isRecord = true;
    getField<mlir::ArrayAttr>("templateParams");
    getField<DebugID>("vtableHolder");
  }

  auto create = [&](auto... operands) {
    return isRecord ? DICompositeType::getDistinct(context, operands...)
                    : DICompositeType::get(context, operands...);
  };
  Metadata *none = nullptr;
  return create(
      tag, getString("name"), getNode<DIFile>("file"), getNumber("line"),
      getNode<DIScope>("scope"), base, box(getNumber("size", UINT64_MAX)),
      getNumber("align"), box(0), flags, elements, 0, std::nullopt, none, none,
      getString("identifier"), none, none, none, none, none, getAnnotations());
}

void DebugNodeReader::readMembers(DICompositeType *record) {
  record->replaceElements(getList<DIDerivedType, DISubprogram>("elements"));
  for (DINode *member : record->getElements())
    if (member &&
        (isa<DISubprogram>(member) ? member->isDistinct()
                                   : !isPartOfRecord(member->getTag())))
      reject("elements");
  record->replaceTemplateParams(getList<DITemplateParameter>("templateParams"));
  record->replaceVTableHolder(getNode<DICompositeType>("vtableHolder"));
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
  return DISubroutineType::get(
      context,
      getFlags(DINode::FlagLValueReference | DINode::FlagRValueReference),
      getNumber("cc", UINT8_MAX), MDTuple::get(context, types));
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

MDNode *DebugNodeReader::readTemplateType() {
  return DITemplateTypeParameter::get(
      context, getString("name"),
      fields.contains("type") ? getObjectType("type") : nullptr,
      getFlag("defaulted"));
}

MDNode *DebugNodeReader::readTemplateValue() {
  dwarf::Tag tag = getTag({dwarf::DW_TAG_template_value_parameter,
                           dwarf::DW_TAG_GNU_template_template_param,
                           dwarf::DW_TAG_GNU_template_parameter_pack});
  DIType *type = nullptr;
  Metadata *value;
  if (tag == dwarf::DW_TAG_template_value_parameter) {
    type = getObjectType("type");
    value = getConstant("value");
  } else if (tag == dwarf::DW_TAG_GNU_template_template_param) {
    value = getString("value", Required);
  } else {
    value = getList<DITemplateParameter>("value");
  }
  return DITemplateValueParameter::get(context, tag, getString("name"), type,
                                       getFlag("defaulted"), value);
}

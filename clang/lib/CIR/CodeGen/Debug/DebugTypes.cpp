//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes a debug node for each type as it was written, typedefs and all.
//
//===----------------------------------------------------------------------===//

#include "DebugTypes.h"
#include "DebugNames.h"
#include "Module/ModuleGen.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace llvm::dwarf;
using llvm::DINode;

DebugID DebugTypes::get(QualType type) {
  if (DebugID known = cache.lookup(type))
    return known;
  DebugID id = convert(type);
  return cache[type] = id;
}

void DebugTypes::retain(QualType type) {
  if (DebugID id = get(type))
    retained.insert(id);
}

DebugID DebugTypes::wrap(unsigned tag, QualType base) {
  return table.make("DIDerivedType").tag(tag).set("baseType", get(base)).add();
}

DebugID DebugTypes::getContext(const DeclContext *context) {
  while (isa<LinkageSpecDecl, ExportDecl>(context))
    context = context->getParent();
  if (context->isDependentContext())
    return {};
  if (const auto *record = dyn_cast<RecordDecl>(context))
    return convertTag(record);
  const auto *space = dyn_cast<NamespaceDecl>(context);
  if (!space)
    return functions.lookup(context);
  space = space->getFirstDecl();
  if (DebugID known = tags.lookup(space))
    return known;
  DebugID id = table.make("DINamespace")
                   .set("scope", getScope(space))
                   .text("name", space->getName())
                   .flag("exportSymbols", space->isInline())
                   .add();
  return tags[space] = id;
}

uint64_t DebugTypes::getRequiredAlign(QualType type) const {
  if (type->isIncompleteType())
    return 0;
  TypeInfo info = module.ast.getTypeInfo(type);
  return info.isAlignRequired() ? info.Align : 0;
}

//===----------------------------------------------------------------------===//
// Scalars
//===----------------------------------------------------------------------===//

static unsigned getEncoding(const Type *type) {
  if (type->isBooleanType())
    return DW_ATE_boolean;
  if (type->isAnyComplexType())
    return type->isComplexType() ? DW_ATE_complex_float : DW_ATE_lo_user;
  if (type->isRealFloatingType())
    return DW_ATE_float;
  if (type->isChar8Type() || type->isChar16Type() || type->isChar32Type())
    return DW_ATE_UTF;
  if (type->isCharType() || type->isMFloat8Type())
    return type->isSignedIntegerType() ? DW_ATE_signed_char
                                       : DW_ATE_unsigned_char;
  return type->isSignedIntegerType() ? DW_ATE_signed : DW_ATE_unsigned;
}

DebugID DebugTypes::convertBasic(const Type *type, StringRef name) {
  const auto *bitInt = dyn_cast<BitIntType>(type);
  return table.make("DIBasicType")
      .tag(DW_TAG_base_type)
      .text("name", name)
      .number("size", module.ast.getTypeSize(type))
      .number("dataSize", bitInt ? bitInt->getNumBits() : 0)
      .number("encoding", getEncoding(type))
      .add();
}

DebugID DebugTypes::convertPointer(const PointerType *type) {
  SmallVector<StringRef> typeTags;
  QualType pointee = type->getPointeeType();
  while (const auto *tagged = dyn_cast<BTFTagAttributedType>(pointee)) {
    typeTags.insert(typeTags.begin(), tagged->getAttr()->getBTFTypeTag());
    pointee = tagged->getWrappedType();
  }
  return table.make("DIDerivedType")
      .tag(DW_TAG_pointer_type)
      .set("baseType", get(type->getPointeeType()))
      .number("size", module.ast.getTypeSize(type))
      .annotations("btf_type_tag", typeTags)
      .add();
}

DebugID DebugTypes::convertMemberPointer(const MemberPointerType *type) {
  const CXXRecordDecl *record = type->getMostRecentCXXRecordDecl();
  const auto *method = type->getPointeeType()->getAs<FunctionProtoType>();
  return table.make("DIDerivedType")
      .tag(DW_TAG_ptr_to_member_type)
      .set("baseType",
           method ? convertFunction(method,
                                    CXXMethodDecl::getThisType(method, record))
                  : get(type->getPointeeType()))
      .number("size", module.ast.getTypeSize(type))
      .set("extraData", convertTag(record))
      .add();
}

unsigned CIRGen::getReferenceFlags(RefQualifierKind qualifier) {
  return qualifier == RQ_LValue   ? DINode::FlagLValueReference
         : qualifier == RQ_RValue ? DINode::FlagRValueReference
                                  : DINode::FlagZero;
}

static unsigned getConvention(CallingConv convention) {
  static constexpr std::pair<CallingConv, CallingConvention> conventions[] = {
      {CC_X86StdCall, DW_CC_BORLAND_stdcall},
      {CC_X86FastCall, DW_CC_BORLAND_msfastcall},
      {CC_X86ThisCall, DW_CC_BORLAND_thiscall},
      {CC_X86VectorCall, DW_CC_LLVM_vectorcall},
      {CC_X86RegCall, DW_CC_LLVM_X86RegCall},
      {CC_Win64, DW_CC_LLVM_Win64},
      {CC_X86_64SysV, DW_CC_LLVM_X86_64SysV},
      {CC_AAPCS, DW_CC_LLVM_AAPCS},
      {CC_AAPCS_VFP, DW_CC_LLVM_AAPCS_VFP},
      {CC_PreserveMost, DW_CC_LLVM_PreserveMost},
      {CC_PreserveAll, DW_CC_LLVM_PreserveAll},
      {CC_PreserveNone, DW_CC_LLVM_PreserveNone}};
  for (auto [source, dwarf] : conventions)
    if (source == convention)
      return dwarf;
  return 0;
}

DebugID DebugTypes::getEmptySignature() {
  if (!emptySignature)
    emptySignature = table.make("DISubroutineType").add();
  return emptySignature;
}

DebugID DebugTypes::getSignature(const FunctionDecl *function) {
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  if (!method || !method->isImplicitObjectMemberFunction())
    return get(QualType(function->getType()->castAs<FunctionType>(), 0));
  return convertFunction(method->getType()->castAs<FunctionType>(),
                         method->getThisType());
}

DebugID DebugTypes::convertFunction(const FunctionType *type, QualType self) {
  mlir::Attribute gap = module.attrs.getUnitAttr();
  DebugID result = get(type->getReturnType());
  SmallVector<mlir::Attribute> types = {result ? mlir::Attribute(result) : gap};
  if (!self.isNull()) {
    DebugID object = get(self->getPointeeType());
    DebugID &pointer = selves[self];
    if (!pointer)
      pointer = table.make("DIDerivedType")
                    .tag(DW_TAG_pointer_type)
                    .set("baseType", object)
                    .number("size", module.ast.getTypeSize(self))
                    .number("flags",
                            DINode::FlagArtificial | DINode::FlagObjectPointer)
                    .add();
    types.push_back(pointer);
  }
  const auto *prototype = dyn_cast<FunctionProtoType>(type);
  if (prototype)
    for (QualType parameter : prototype->param_types())
      types.push_back(get(parameter));
  if (!prototype || prototype->isVariadic())
    types.push_back(gap);
  return table.make("DISubroutineType")
      .set("types", module.attrs.getArrayAttr(types))
      .number("flags",
              prototype ? getReferenceFlags(prototype->getRefQualifier()) : 0)
      .number("cc", getConvention(type->getCallConv()))
      .add();
}

//===----------------------------------------------------------------------===//
// Arrays and vectors
//===----------------------------------------------------------------------===//

DebugID DebugTypes::convertArray(const ArrayType *type) {
  // One node has every dimension that no typedef hides.
  SmallVector<mlir::Attribute> ranges;
  QualType element(type, 0);
  while (const auto *array = dyn_cast<ArrayType>(element)) {
    DebugTable::Node range = table.make("DISubrange");
    const auto *variable = dyn_cast<VariableArrayType>(array);
    const Expr *length = variable ? variable->getSizeExpr() : nullptr;
    if (const auto *fixed = dyn_cast<ConstantArrayType>(array))
      range.number("count", fixed->getZExtSize());
    else if (DebugID holder = lengths.lookup(length))
      range.set("countVariable", holder);
    else if (length && length->isIntegerConstantExpr(module.ast))
      range.number("count",
                   length->EvaluateKnownConstInt(module.ast).getLimitedValue());
    else
      range.number("count", -1);
    ranges.push_back(range.add());
    element = array->getElementType();
  }
  bool isSized = isa<ConstantArrayType>(type) && !type->isIncompleteType();
  return table.make("DICompositeType")
      .tag(DW_TAG_array_type)
      .set("baseType", get(element))
      .number("size", isSized ? module.ast.getTypeSize(type) : 0)
      .number("align", getRequiredAlign(module.ast.getBaseElementType(element)))
      .set("elements", module.attrs.getArrayAttr(ranges))
      .add();
}

DebugID DebugTypes::convertVector(const VectorType *type) {
  uint64_t size = module.ast.getTypeSize(type);
  // A vector of bool is packed, and is shown as its bytes.
  bool isPacked = type->isExtVectorBoolType();
  DebugID range =
      table.make("DISubrange")
          .number("count", isPacked ? size / CHAR_BIT : type->getNumElements())
          .add();
  return table.make("DICompositeType")
      .tag(DW_TAG_array_type)
      .set("baseType",
           get(isPacked ? QualType(module.ast.CharTy) : type->getElementType()))
      .number("size", size)
      .number("flags", DINode::FlagVector)
      .set("elements", module.attrs.getArrayAttr(range))
      .add();
}

//===----------------------------------------------------------------------===//
// Declared types
//===----------------------------------------------------------------------===//

DebugID DebugTypes::convertTypedef(const TypedefNameDecl *decl) {
  DebugID base = get(decl->getUnderlyingType());
  if (decl->hasAttr<NoDebugAttr>())
    return base;
  return table.make("DIDerivedType")
      .tag(DW_TAG_typedef)
      .text("name", decl->getName())
      .at(decl->getLocation())
      .set("scope", getScope(decl))
      .set("baseType", base)
      .number("flags", getAccessFlags(decl))
      .attributesOf(decl)
      .add();
}

DebugID DebugTypes::convertTag(const TagDecl *decl) {
  const TagDecl *definition = decl->getDefinition();
  decl = definition ? definition : decl->getCanonicalDecl();
  if (DebugID known = tags.lookup(decl))
    return known;
  DebugTable::Node node = table.make("DICompositeType");
  node.tag(decl->isEnum()    ? DW_TAG_enumeration_type
           : decl->isUnion() ? DW_TAG_union_type
           : decl->isClass() ? DW_TAG_class_type
                             : DW_TAG_structure_type)
      .text("name", getDebugName(table, decl))
      .at(decl->getLocation())
      .set("scope", getScope(decl));
  // Units that are linked at the level of IR share the types with one
  // identifier.
  if (module.lang.CPlusPlus && decl->isExternallyVisible())
    node.text("identifier",
              module.symbols.mangle(module.ast.getCanonicalTagType(decl)));
  const auto *enumeration = dyn_cast<EnumDecl>(decl);
  if (definition || (enumeration && enumeration->isFixed()))
    node.number("size",
                module.ast.getTypeSize(module.ast.getCanonicalTagType(decl)));
  if (!definition)
    return tags[decl] = node.number("flags", DINode::FlagFwdDecl).add();

  node.attributesOf(decl);
  DebugID id = enumeration ? convertEnum(enumeration, node) : node.add();
  if (!enumeration)
    records.defer(cast<RecordDecl>(decl), id);
  return tags[decl] = id;
}

DebugID DebugTypes::convertEnum(const EnumDecl *decl, DebugTable::Node &node) {
  SmallVector<mlir::Attribute> values;
  for (const EnumConstantDecl *constant : decl->enumerators()) {
    llvm::APSInt value = constant->getInitVal();
    values.push_back(
        table.make("DIEnumerator")
            .text("name", constant->getName())
            .set("value", mlir::IntegerAttr::get(module.context, value))
            .flag("isUnsigned", value.isUnsigned())
            .add());
  }
  DebugID id = node.set("baseType", get(decl->getIntegerType()))
                   .number("flags", decl->isScoped() ? DINode::FlagEnumClass
                                                     : DINode::FlagZero)
                   .set("elements", module.attrs.getArrayAttr(values))
                   .add();
  enums.push_back(id);
  return id;
}

void DebugTypes::finish(DebugID unit) {
  records.finish();
  table.setList(unit, "enums", enums);
  table.setList(unit, "retainedTypes", retained.getArrayRef());
}

DebugID DebugTypes::convert(QualType type) {
  static constexpr std::pair<unsigned, Tag> qualifiers[] = {
      {Qualifiers::Const, DW_TAG_const_type},
      {Qualifiers::Volatile, DW_TAG_volatile_type},
      {Qualifiers::Restrict, DW_TAG_restrict_type}};
  auto [bare, local] = type.split();
  for (auto [qualifier, tag] : qualifiers) {
    if (!(local.getCVRQualifiers() & qualifier))
      continue;
    return wrap(tag, QualType(bare, local.getCVRQualifiers() & ~qualifier));
  }
  if (local.hasQualifiers())
    return get(QualType(bare, 0));

  if (const auto *named = dyn_cast<TypedefType>(bare))
    return convertTypedef(named->getDecl());
  if (const auto *tag = dyn_cast<TagType>(bare))
    return convertTag(tag->getDecl());
  if (QualType plain = type.getSingleStepDesugaredType(module.ast);
      plain != type)
    return get(plain);
  if (const auto *pointer = dyn_cast<PointerType>(bare))
    return convertPointer(pointer);
  if (const auto *reference = dyn_cast<ReferenceType>(bare))
    return table.make("DIDerivedType")
        .tag(isa<LValueReferenceType>(bare) ? DW_TAG_reference_type
                                            : DW_TAG_rvalue_reference_type)
        .set("baseType", get(reference->getPointeeType()))
        .number("size", module.ast.getTypeSize(bare))
        .add();
  if (const auto *member = dyn_cast<MemberPointerType>(bare))
    return convertMemberPointer(member);
  if (const auto *array = dyn_cast<ArrayType>(bare))
    return convertArray(array);
  if (const auto *function = dyn_cast<FunctionType>(bare))
    return convertFunction(function);
  if (const auto *vector = dyn_cast<VectorType>(bare))
    return convertVector(vector);
  if (const auto *atomic = dyn_cast<AtomicType>(bare))
    return wrap(DW_TAG_atomic_type, atomic->getValueType());
  if (bare->isVoidType())
    return {};
  if (bare->isNullPtrType() || isa<DeducedType>(bare))
    return table.make("DIBasicType")
        .tag(DW_TAG_unspecified_type)
        .text("name", bare->isNullPtrType() ? "decltype(nullptr)" : "auto")
        .add();
  if (bare->isAnyComplexType())
    return convertBasic(bare, "complex");
  std::string name = type.getAsString(PrintingPolicy(module.lang));
  if (bare->isIntegerType() || bare->isRealFloatingType() ||
      bare->isMFloat8Type())
    return convertBasic(bare, name);
  module.unsupported(module.current,
                     "debug information for the type '" + name + "'");
  return get(module.ast.IntTy);
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lists the members of records. A class is described in full only by the units
// that are sure to be linked in with it, and the others just declare it.
//
//===----------------------------------------------------------------------===//

#include "DebugRecords.h"
#include "DebugNames.h"
#include "DebugTypes.h"
#include "Itanium/VTables.h"
#include "Module/ModuleGen.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace llvm::dwarf;
using llvm::DINode;

static unsigned getFlagsOf(AccessSpecifier access, const RecordDecl *record) {
  if (access == AS_none ||
      access == (record->isClass() ? AS_private : AS_public))
    return 0;
  return access == AS_public      ? DINode::FlagPublic
         : access == AS_protected ? DINode::FlagProtected
                                  : DINode::FlagPrivate;
}

unsigned CIRGen::getAccessFlags(const Decl *decl) {
  const auto *record = dyn_cast<CXXRecordDecl>(decl->getDeclContext());
  return record ? getFlagsOf(decl->getAccess(), record) : 0;
}

//===----------------------------------------------------------------------===//
// Data
//===----------------------------------------------------------------------===//

/// Returns what the closure's \p field holds, if it is one of a closure.
static const LambdaCapture *getCapture(const FieldDecl *field) {
  const auto *closure = dyn_cast<CXXRecordDecl>(field->getParent());
  return closure && closure->isLambda()
             ? closure->getCapture(field->getFieldIndex())
             : nullptr;
}

DebugID DebugRecords::convertField(const FieldDecl *field, DebugID record) {
  QualType type = field->getType();
  StringRef name = field->getName();
  if (const LambdaCapture *capture = getCapture(field);
      capture && !capture->capturesVLAType())
    name =
        capture->capturesThis() ? "this" : capture->getCapturedVar()->getName();

  DebugTable::Node node = table.make("DIDerivedType");
  unsigned flags = getAccessFlags(field);
  if (field->isBitField()) {
    flags |= DINode::FlagBitField;
    node.number("size", std::min<uint64_t>(field->getBitWidthValue(),
                                           module.ast.getTypeSize(type)))
        .number("extraData", module.types.getField(field).offset * CHAR_BIT);
  } else if (!type->isIncompleteArrayType()) {
    node.number("size", module.ast.getTypeSize(type));
  }
  if (!field->isBitField() && !field->hasAttr<AlignedAttr>())
    node.number("align", types.getRequiredAlign(type));
  return node.tag(DW_TAG_member)
      .text("name", name)
      .at(field->getLocation())
      .set("scope", record)
      .set("baseType", types.get(type))
      .number("offset", module.ast.getFieldOffset(field))
      .number("flags", flags)
      .attributesOf(field, !field->isBitField())
      .add();
}

DebugID DebugRecords::getStaticMember(const VarDecl *variable) {
  variable = variable->getCanonicalDecl();
  if (DebugID known = members.lookup(variable))
    return known;
  DebugTable::Node node = table.make("DIDerivedType");
  if (const Expr *init = variable->getInit();
      init && !init->isValueDependent() && variable->getType()->isScalarType())
    if (const APValue *value = variable->evaluateValue())
      node.set("extraData", getDebugConstant(module, *value));
  DebugID id =
      node.tag(module.opts.DwarfVersion >= 5 ? DW_TAG_variable : DW_TAG_member)
          .text("name", variable->getName())
          .at(variable->getLocation())
          .set("scope", types.getScope(variable))
          .set("baseType", types.get(variable->getType()))
          .number("flags", getAccessFlags(variable) | DINode::FlagStaticMember)
          .attributesOf(variable)
          .add();
  return members[variable] = id;
}

DebugID DebugRecords::convertBase(const CXXRecordDecl *derived,
                                  const CXXBaseSpecifier &base,
                                  DebugID record) {
  const CXXRecordDecl *decl = base.getType()->getAsCXXRecordDecl();
  // Of a virtual base, this says how many bytes before the address point its
  // offset lies.
  uint64_t offset =
      base.isVirtual()
          ? -module.vtables->context.getVirtualBaseOffsetOffset(derived, decl)
                 .getQuantity()
          : module.ast.toBits(
                module.ast.getASTRecordLayout(derived).getBaseClassOffset(
                    decl));
  return table.make("DIDerivedType")
      .tag(DW_TAG_inheritance)
      .set("scope", record)
      .set("baseType", types.get(base.getType()))
      .number("offset", offset)
      .number("flags",
              getFlagsOf(base.getAccessSpecifier(), derived) |
                  (base.isVirtual() ? unsigned(DINode::FlagVirtual) : 0))
      .add();
}

/// GDB knows the pointer, and the type of an entry, by their names.
DebugID DebugRecords::convertVPtr(const CXXRecordDecl *decl, DebugID record) {
  uint64_t size = module.ast.getTypeSize(module.ast.VoidPtrTy);
  auto pointTo = [&](DebugID base, StringRef name) {
    return table.make("DIDerivedType")
        .tag(DW_TAG_pointer_type)
        .text("name", name)
        .set("baseType", base)
        .number("size", size)
        .add();
  };
  if (!vptrType)
    vptrType =
        pointTo(pointTo(types.get(module.getRuntimeType(module.ast.IntTy, {})),
                        "__vtbl_ptr_type"),
                "");
  return table.make("DIDerivedType")
      .tag(DW_TAG_member)
      .text("name", ("_vptr$" + decl->getName()).str())
      .set("scope", record)
      .set("baseType", vptrType)
      .number("size", size)
      .number("flags", DINode::FlagArtificial)
      .add();
}

//===----------------------------------------------------------------------===//
// Methods
//===----------------------------------------------------------------------===//

/// One declaration stands for all the variants of a constructor or destructor.
static std::string getDeclaredSymbol(ModuleGen &module,
                                     const CXXMethodDecl *method) {
  if (method->getParentFunctionOrMethod())
    return "";
  if (!isa<CXXConstructorDecl, CXXDestructorDecl>(method))
    return module.symbols.getName(method);
  if (!module.opts.DebugStructorDeclLinkageNames)
    return "";
  const auto *constructor = dyn_cast<CXXConstructorDecl>(method);
  return module.symbols.getName(
      constructor ? GlobalDecl(constructor, Ctor_Unified)
                  : GlobalDecl(cast<CXXDestructorDecl>(method), Dtor_Unified));
}

DebugID DebugRecords::getMethod(const CXXMethodDecl *method) {
  method = method->getCanonicalDecl();
  if (DebugID known = members.lookup(method))
    return known;
  DebugID record = types.getScope(method);
  DebugTable::Node node = table.make("DISubprogram");
  if (ItaniumVTableContext::hasVtableSlot(method)) {
    node.set("containingType", record)
        .number("virtuality", method->isPureVirtual()
                                  ? DW_VIRTUALITY_pure_virtual
                                  : DW_VIRTUALITY_virtual);
    // A destructor has two entries.
    if (!isa<CXXDestructorDecl>(method))
      node.number("virtualIndex", module.vtables->getIndex(method));
  }
  unsigned flags = DINode::FlagPrototyped | getAccessFlags(method) |
                   getReferenceFlags(method->getRefQualifier());
  if (method->isStatic())
    flags |= DINode::FlagStaticMember;
  if (method->isImplicit())
    flags |= DINode::FlagArtificial;
  if (method->isNoReturn())
    flags |= DINode::FlagNoReturn;
  if (ExplicitSpecifier::getFromDecl(method).isExplicit())
    flags |= DINode::FlagExplicit;
  if (!method->isImplicit())
    node.at(method->getLocation());
  else
    node.at({});
  DebugID id = node.text("name", getDebugName(table, method))
                   .text("linkageName", getDeclaredSymbol(module, method))
                   .set("scope", record)
                   .set("type", types.getSignature(method))
                   .number("flags", flags)
                   .flag("isDeleted", method->isDeleted())
                   .flag("isOptimized", module.optimizes())
                   .list("templateParams", getTemplateParameters(types, method))
                   .add();
  return members[method] = id;
}

/// What is not listed is declared only in the units that define it.
bool DebugRecords::isListed(const CXXMethodDecl *method) const {
  return !module.opts.DebugOmitUnreferencedMethods && !method->isImplicit() &&
         !method->isFunctionTemplateSpecialization() &&
         !method->getReturnType()->getContainedAutoType();
}

//===----------------------------------------------------------------------===//
// Whole records
//===----------------------------------------------------------------------===//

/// Returns whether every object of the class stems from a call of a
/// constructor.
static bool needsConstructorCall(const CXXRecordDecl *record) {
  return !record->isLambda() && !record->isAggregate() &&
         !record->hasTrivialDefaultConstructor() &&
         !record->hasConstexprNonCopyMoveConstructor() &&
         llvm::any_of(record->ctors(),
                      [](const CXXConstructorDecl *constructor) {
                        return !constructor->isCopyOrMoveConstructor() &&
                               !constructor->isDeleted();
                      });
}

static bool hasInstantiatedMethod(const CXXRecordDecl *record) {
  return llvm::any_of(record->methods(), [](const CXXMethodDecl *method) {
    const FunctionDecl *pattern = method->getInstantiatedFromMemberFunction();
    return pattern && !pattern->isImplicit() &&
           pattern->isThisDeclarationADefinition() &&
           !method->getMemberSpecializationInfo()->isExplicitSpecialization();
  });
}

bool DebugRecords::isDescribedElsewhere(const CXXRecordDecl *record) const {
  llvm::codegenoptions::DebugInfoKind kind = module.opts.getDebugInfo();
  const Decl *key = record->getCanonicalDecl();
  bool byConstructor = kind == llvm::codegenoptions::DebugInfoConstructor;
  if (kind > llvm::codegenoptions::LimitedDebugInfo ||
      record->hasAttr<StandaloneDebugAttr>() || withVTable.contains(key) ||
      record->getTemplateSpecializationKind() ==
          TSK_ExplicitInstantiationDefinition)
    return false;
  if (!record->isCompleteDefinitionRequired() && !record->isLambda() &&
      record->getIdentifier())
    return true;
  // A debugger does not look into another DLL.
  if (record->hasAttr<DLLImportAttr>())
    return false;
  if (record->isDynamicClass())
    return true;
  if (byConstructor && constructed.contains(key))
    return false;
  return (record->getTemplateSpecializationKind() ==
              TSK_ExplicitInstantiationDeclaration &&
          hasInstantiatedMethod(record)) ||
         (byConstructor && needsConstructorCall(record));
}

/// Returns the class that declares the pointer to \p record's virtual table.
static const CXXRecordDecl *getVTableHolder(ASTContext &ast,
                                            const CXXRecordDecl *record) {
  const ASTRecordLayout *layout = &ast.getASTRecordLayout(record);
  while (layout->getPrimaryBase()) {
    record = layout->getPrimaryBase();
    layout = &ast.getASTRecordLayout(record);
  }
  return record;
}

void DebugRecords::complete(const RecordDecl *record, DebugID id) {
  SmallVector<mlir::Attribute> parts;
  if (const auto *derived = dyn_cast<CXXRecordDecl>(record)) {
    unsigned flags =
        derived->isTrivial() ? 0 : unsigned(DINode::FlagNonTrivial);
    bool isDeclared = isDescribedElsewhere(derived);
    flags |= isDeclared                      ? DINode::FlagFwdDecl
             : derived->canPassInRegisters() ? DINode::FlagTypePassByValue
                                             : DINode::FlagTypePassByReference;
    if (derived->isAnonymousStructOrUnion())
      flags |= DINode::FlagExportSymbols;
    table.setField(id, "flags", module.attrs.getI64IntegerAttr(flags));
    if (isDeclared)
      return;
    table.setList(id, "templateParams", getTemplateParameters(types, derived));
    for (const CXXBaseSpecifier &base : derived->bases())
      parts.push_back(convertBase(derived, base, id));
    if (derived->isDynamicClass()) {
      const CXXRecordDecl *holder = getVTableHolder(module.ast, derived);
      table.setField(id, "vtableHolder",
                     types.get(module.ast.getCanonicalTagType(holder)));
      if (holder == derived)
        parts.push_back(convertVPtr(derived, id));
    }
  }

  SmallVector<mlir::Attribute> methods;
  for (const Decl *member : record->decls()) {
    if (member->hasAttr<NoDebugAttr>())
      continue;
    if (const auto *field = dyn_cast<FieldDecl>(member);
        field && !field->isUnnamedBitField())
      parts.push_back(convertField(field, id));
    else if (member->getKind() == Decl::Var)
      parts.push_back(getStaticMember(cast<VarDecl>(member)));
    else if (const auto *method = dyn_cast<CXXMethodDecl>(member);
             method && isListed(method))
      methods.push_back(getMethod(method));
  }
  parts.append(methods);
  table.setField(id, "elements", module.attrs.getArrayAttr(parts));
}

void DebugRecords::finish() {
  while (!pending.empty()) {
    auto [record, id] = pending.pop_back_val();
    module.current = record->getLocation();
    complete(record, id);
  }
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builds the nodes of type-based alias analysis, in LLVM's struct-path format.
//
//===----------------------------------------------------------------------===//

#include "Module/ModuleGen.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;
using namespace clang::CIRGen;
using cir::MDNodeAttr;

static MDNodeAttr getRoot(ModuleGen &module) {
  return module.getNode(module.attrs.getStringAttr(
      module.lang.CPlusPlus ? "Simple C++ TBAA" : "Simple C/C++ TBAA"));
}

Aliasing::Aliasing(ModuleGen &module) : module(module) {
  if (module.optimizes() && !module.opts.RelaxedAliasing)
    anyByte = getScalarNode("omnipotent char", getRoot(module));
}

bool Aliasing::hasMayAlias(QualType type) {
  if (const TagDecl *tag = type->getAsTagDecl();
      tag && tag->hasAttr<MayAliasAttr>())
    return true;
  for (; const auto *alias = type->getAs<TypedefType>();
       type = alias->desugar())
    if (alias->getDecl()->hasAttr<MayAliasAttr>())
      return true;
  const ArrayType *array = type->getAsArrayTypeUnsafe();
  return array && hasMayAlias(array->getElementType());
}

MDNodeAttr Aliasing::getScalarNode(llvm::StringRef name, MDNodeAttr parent) {
  return module.getNode({module.attrs.getStringAttr(name), parent,
                         module.attrs.getI64IntegerAttr(0)});
}

MDNodeAttr Aliasing::getPointerNode(const Type *type) {
  MDNodeAttr any = getScalarNode("any pointer", anyByte);
  if (!module.opts.PointerTBAA)
    return any;
  unsigned depth = 0;
  for (; type->isPointerType() || (!depth && type->isReferenceType());
       type = type->getPointeeType()->getBaseElementTypeUnsafe())
    if (++depth > 1)
      any = getScalarNode("any p" + std::to_string(depth) + " pointer", any);

  // Programs rely on `void *` and on pointers to untagged types being
  // compatible with others.
  std::string pointee;
  const RecordDecl *record = type->getAsRecordDecl();
  if (type->isBuiltinType() && !type->isVoidType())
    pointee = mlir::cast<mlir::StringAttr>(
                  getTypeNode(QualType(type, 0)).getOperands()[0])
                  .str();
  else if (record && record->getIdentifier())
    pointee = module.symbols.mangle(QualType(type, 0));
  else
    return any;
  return getScalarNode("p" + std::to_string(depth) + " " + pointee, any);
}

MDNodeAttr Aliasing::createTypeNode(const Type *type) {
  ASTContext &ast = module.ast;
  if (type->isPointerType() || type->isReferenceType())
    return getPointerNode(type);
  // In C++ an enumeration is no integer. One that other files cannot name has
  // no name that is sure to be its own.
  if (const EnumDecl *enumeration = type->getAsEnumDecl();
      enumeration && module.lang.CPlusPlus)
    return type->isStdByteType() || !enumeration->isExternallyVisible()
               ? anyByte
               : getScalarNode(module.symbols.mangle(QualType(type, 0)),
                               anyByte);
  if (const EnumDecl *enumeration = type->getAsEnumDecl();
      enumeration && enumeration->isComplete())
    return getTypeNode(enumeration->getIntegerType());
  if (const auto *bits = dyn_cast<BitIntType>(type))
    return getScalarNode("_BitInt(" + std::to_string(bits->getNumBits()) + ")",
                         anyByte);
  if (!type->isBuiltinType() || type->isCharType())
    return anyByte;
  if (type->isUnsignedIntegerType() && !type->isBooleanType() &&
      !type->isAnyCharacterType())
    return getTypeNode(ast.getCorrespondingSignedType(QualType(type, 0)));
  return getScalarNode(
      cast<BuiltinType>(type)->getName(PrintingPolicy(module.lang)), anyByte);
}

MDNodeAttr Aliasing::getTypeNode(QualType type) {
  if (hasMayAlias(type))
    return anyByte;
  if (const RecordDecl *record = type->getAsRecordDecl())
    if (MDNodeAttr node = getStructNode(record))
      return node;
  const Type *canonical = type.getCanonicalType().getTypePtr();
  if (MDNodeAttr known = nodes.lookup(canonical))
    return known;
  MDNodeAttr node = createTypeNode(canonical);
  return nodes[canonical] = node;
}

/// Returns null for a record that cannot be the base of a path.
MDNodeAttr Aliasing::getStructNode(const RecordDecl *record) {
  record = record->getDefinition();
  if (!record || record->isUnion() || record->hasFlexibleArrayMember())
    return {};
  if (MDNodeAttr known = nodes.lookup(record))
    return known;
  const ASTRecordLayout &layout = module.ast.getASTRecordLayout(record);
  llvm::SmallVector<std::pair<int64_t, MDNodeAttr>> parts;
  const auto *derived = dyn_cast<CXXRecordDecl>(record);
  // The offset of a virtual base varies, so no path leads through one.
  for (unsigned i = 0; derived && i < derived->getNumBases(); ++i) {
    const CXXBaseSpecifier &specifier = derived->bases_begin()[i];
    const CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
    if (!specifier.isVirtual() && !base->isEmpty())
      parts.emplace_back(layout.getBaseClassOffset(base).getQuantity(),
                         getTypeNode(specifier.getType()));
  }
  llvm::sort(parts, llvm::less_first());
  for (const FieldDecl *field : record->fields())
    if (!field->isUnnamedBitField() && !field->isZeroSize(module.ast))
      parts.emplace_back(layout.getFieldOffset(field->getFieldIndex()) / 8,
                         getTypeNode(field->getType()));
  llvm::SmallVector<mlir::Attribute> operands = {module.attrs.getStringAttr(
      derived ? module.symbols.mangle(module.ast.getCanonicalTagType(record))
              : record->getName())};
  for (auto [offset, node] : parts)
    operands.append({node, module.attrs.getI64IntegerAttr(offset)});
  return nodes[record] = module.getNode(operands);
}

MDNodeAttr Aliasing::getTag(QualType type, const AccessPath &path) {
  if (!anyByte)
    return {};
  MDNodeAttr access =
      path.mayAlias || isAggregate(type) ? anyByte : getTypeNode(type);
  const RecordDecl *base =
      path.mayAlias || !module.opts.StructPathTBAA ? nullptr : path.base;
  auto key = std::tuple(static_cast<const void *>(base),
                        mlir::Attribute(access), base ? path.offset : 0);
  if (MDNodeAttr known = tags.lookup(key))
    return known;
  MDNodeAttr baseNode = base ? getStructNode(base) : MDNodeAttr();
  return tags[key] = module.getNode(
             {baseNode ? baseNode : access, access,
              module.attrs.getI64IntegerAttr(baseNode ? path.offset : 0)});
}

bool Aliasing::collectFields(QualType type, uint64_t offset, bool mayAlias,
                             llvm::SmallVectorImpl<mlir::Attribute> &fields) {
  auto add = [&](uint64_t begin, uint64_t size, MDNodeAttr tag) {
    fields.append({module.attrs.getI64IntegerAttr(begin),
                   module.attrs.getI64IntegerAttr(size), tag});
    return true;
  };
  const RecordDecl *record = type->getAsRecordDecl();
  const auto *derived = dyn_cast_or_null<CXXRecordDecl>(record);
  if (derived && derived->getNumBases())
    return false;
  if (!record || record->isUnion() || record->hasFlexibleArrayMember() ||
      (derived && derived->isDynamicClass()) ||
      llvm::any_of(record->fields(), [](const FieldDecl *f) {
        return f->isBitField() || f->isPotentiallyOverlapping();
      }))
    return add(offset, module.getSize(type),
               getTag(type, {nullptr, 0, mayAlias}));
  return llvm::all_of(record->fields(), [&](const FieldDecl *field) {
    return collectFields(field->getType(),
                         offset + module.types.getField(field).offset,
                         mayAlias || hasMayAlias(type), fields);
  });
}

MDNodeAttr Aliasing::getVPtrTag() {
  // ThreadSanitizer knows an access to the pointer by its tag.
  if (!anyByte && !module.lang.Sanitize.has(SanitizerKind::Thread))
    return {};
  MDNodeAttr node = getScalarNode("vtable pointer", getRoot(module));
  return module.getNode({node, node, module.attrs.getI64IntegerAttr(0)});
}

MDNodeAttr Aliasing::getCopyTag(QualType type) {
  // LLVM reads the tag only when it turns a small copy into scalar accesses.
  constexpr uint64_t maxSize = 64;
  if (!anyByte || !type->isRecordType() || module.getSize(type) > maxSize)
    return {};
  auto [entry, isNew] = copyTags.try_emplace(type.getTypePtr());
  if (isNew) {
    llvm::SmallVector<mlir::Attribute> fields;
    if (collectFields(type, 0, false, fields))
      entry->second = module.getNode(fields);
  }
  return entry->second;
}

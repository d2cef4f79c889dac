//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Chooses the members of a CIR record, so that each field is where Clang's
// record layout put it.
//
//===----------------------------------------------------------------------===//

#include "HLSL/Shader.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;
using namespace clang::CIRGen;

namespace clang::CIRGen {
class RecordBuilder {
public:
  RecordBuilder(TypeGen &types, const RecordDecl *decl)
      : types(types), module(types.module), decl(decl),
        source(module.ast.getASTRecordLayout(decl)),
        size(source.getSize().getQuantity()) {}

  void build(cir::RecordType record);

private:
  /// A field, the bit-fields that share a storage unit, a base, or the pointer
  /// to the virtual table.
  struct Member {
    uint64_t offset;
    mlir::Type type;
    llvm::SmallVector<const FieldDecl *, 1> fields;
    const CXXRecordDecl *base = nullptr;
    bool isVirtual = false;
  };

  uint64_t getBitOffset(const FieldDecl *field) const {
    return source.getFieldOffset(field->getFieldIndex());
  }
  mlir::Type getBytes(uint64_t count) const {
    return cir::ArrayType::get(types.getInt(8, false), count);
  }
  void collectMembers();
  void collectBases(const CXXRecordDecl *derived, bool areVirtual);
  void collectField(const FieldDecl *field);
  mlir::Type getUnitType(uint64_t bytes) const;
  uint64_t getUnitSizeInUnion(const FieldDecl *field) const;
  void describeFields(const Member &member, unsigned index);
  bool needsPacking() const;

  TypeGen &types;
  ModuleGen &module;
  const RecordDecl *decl;
  const ASTRecordLayout &source;
  const uint64_t size;
  llvm::SmallVector<Member> members;
};
} // namespace clang::CIRGen

mlir::Type RecordBuilder::getUnitType(uint64_t bytes) const {
  constexpr uint64_t widestInteger = 16;
  return llvm::isPowerOf2_64(bytes) && bytes <= widestInteger
             ? types.getInt(CHAR_BIT * bytes, false)
             : getBytes(bytes);
}

/// Microsoft's layout gives a bit-field all of its declared type.
uint64_t RecordBuilder::getUnitSizeInUnion(const FieldDecl *field) const {
  uint64_t least = llvm::divideCeil(field->getBitWidthValue(), CHAR_BIT);
  bool isMicrosoft =
      module.target.getCXXABI().isMicrosoft() || decl->isMsStruct(module.ast);
  uint64_t wanted = isMicrosoft ? module.getSize(field->getType())
                                : llvm::PowerOf2Ceil(least);
  return std::min(
      wanted, std::max<uint64_t>(least, source.getDataSize().getQuantity()));
}

void RecordBuilder::collectBases(const CXXRecordDecl *derived,
                                 bool areVirtual) {
  llvm::SmallVector<Member> found;
  for (const CXXBaseSpecifier &specifier :
       areVirtual ? derived->vbases() : derived->bases()) {
    const CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
    if (specifier.isVirtual() != areVirtual || base->isEmpty())
      continue;
    CharUnits offset = areVirtual ? source.getVBaseClassOffset(base)
                                  : source.getBaseClassOffset(base);
    found.push_back({uint64_t(offset.getQuantity()),
                     types.getBaseType(base),
                     {},
                     base,
                     areVirtual});
  }
  auto getEnd = [&](const Member &member) {
    return member.offset + types.layout.getSize(member.type);
  };
  llvm::sort(found, [&](const Member &a, const Member &b) {
    return std::pair(a.offset, getEnd(b)) < std::pair(b.offset, getEnd(a));
  });
  // A virtual base that is only a pointer to a table may lie in another base.
  for (Member &member : found)
    if (members.empty() || member.offset >= getEnd(members.back()))
      members.push_back(std::move(member));
}

void RecordBuilder::collectField(const FieldDecl *field) {
  uint64_t offset = getBitOffset(field) / CHAR_BIT;
  // A unit of bit-fields may reach over the empty records after them.
  bool isInUnit = !decl->isUnion() && !members.empty() &&
                  !members.back().fields.empty() &&
                  members.back().fields.front()->isBitField() &&
                  offset < members.back().offset +
                               types.layout.getSize(members.back().type);
  if (field->isZeroSize(module.ast) ||
      (isInUnit &&
       field->getType()->getBaseElementTypeUnsafe()->isRecordType()))
    types.fields[field] = {0, offset, {}, {}, /*hasMember=*/false};
  else if (field->isPotentiallyOverlapping())
    members.push_back(
        {offset,
         types.getOverlappingType(field->getType()->getAsCXXRecordDecl()),
         {field}});
  else
    members.push_back({offset, types.getSized(field->getType()), {field}});
}

void RecordBuilder::collectMembers() {
  const auto *derived = dyn_cast<CXXRecordDecl>(decl);
  if (derived && (source.hasOwnVFPtr() || source.isPrimaryBaseVirtual()))
    members.push_back({0, cir::VPtrType::get(module.context), {}});
  if (derived)
    collectBases(derived, /*areVirtual=*/false);
  for (const FieldDecl *field : decl->fields()) {
    module.attributes.check(field);
    if (!field->isBitField()) {
      collectField(field);
    } else if (field->isZeroLengthBitField()) {
      continue;
    } else if (decl->isUnion()) {
      members.push_back({0, getUnitType(getUnitSizeInUnion(field)), {field}});
    } else {
      // A volatile access shows the width of the unit, so it is stock Clang's.
      auto [offset, bytes] = module.classifier.getAccessUnit(field);
      if (members.empty() || members.back().offset != offset ||
          members.back().fields.empty() ||
          !members.back().fields.front()->isBitField())
        members.push_back({offset, getUnitType(bytes), {}});
      members.back().fields.push_back(field);
    }
  }
  if (derived)
    collectBases(derived, /*areVirtual=*/true);
}

void RecordBuilder::describeFields(const Member &member, unsigned index) {
  if (member.base)
    types.bases[{decl->getCanonicalDecl(), member.base->getCanonicalDecl(),
                 member.isVirtual}] = index;
  for (const FieldDecl *field : member.fields) {
    FieldInfo info = {
        index, member.offset, module.attrs.getStringAttr(field->getName()), {}};
    if (field->isBitField()) {
      // In C++, what exceeds the type's width is padding.
      uint64_t width = std::min<uint64_t>(
          field->getBitWidthValue(), module.ast.getTypeSize(field->getType()));
      uint64_t offset = getBitOffset(field) - 8 * member.offset;
      assert(offset + width <= 8 * types.layout.getSize(member.type) &&
             "a bit-field runs out of its unit");
      if (types.layout.isBigEndian())
        offset = 8 * types.layout.getSize(member.type) - offset - width;
      info.bits = cir::BitfieldInfoAttr::get(
          module.context, info.name, member.type, width, offset,
          field->getType()->isSignedIntegerOrEnumerationType());
    }
    types.fields[field] = info;
  }
}

bool RecordBuilder::needsPacking() const {
  return llvm::any_of(members, [&](const Member &member) {
    llvm::Align align = types.layout.getAlign(member.type);
    return align > source.getAlignment().getAsAlign() ||
           !llvm::isAligned(align, member.offset) ||
           !llvm::isAligned(align, size);
  });
}

void RecordBuilder::build(cir::RecordType record) {
  module.attributes.check(decl);
  collectMembers();
  cir::RecordBody body;
  body.packed = needsPacking();
  llvm::SmallVector<mlir::Type> memberTypes;
  uint64_t end = 0;
  llvm::Align strictest;
  auto padTo = [&](uint64_t offset, llvm::Align align) {
    if (llvm::alignTo(end, align) >= offset)
      return;
    memberTypes.push_back(getBytes(offset - end));
    body.padded = true;
  };

  for (const Member &member : members) {
    llvm::Align align =
        body.packed ? llvm::Align(1) : types.layout.getAlign(member.type);
    if (member.offset < end && !decl->isUnion())
      module.unsupported(member.fields.empty()
                             ? decl->getLocation()
                             : member.fields[0]->getLocation(),
                         "a field that overlaps another");
    padTo(member.offset, align);
    describeFields(member, memberTypes.size());
    memberTypes.push_back(member.type);
    end = member.offset + types.layout.getSize(member.type);
    strictest = std::max(strictest, align);
  }

  if (decl->isUnion()) {
    body.members = memberTypes;
    mlir::Type storage =
        types.layout.getUnionStorage(cir::UnionType::get(module.context, body));
    // Every byte of a union is data, so none is left to implicit padding.
    if (uint64_t stored = storage ? types.layout.getSize(storage) : 0;
        stored < size)
      body.padding = getBytes(size - stored);
  } else {
    padTo(size, strictest);
    body.members = memberTypes;
  }
  (void)record.complete(body);
  if (types.layout.getSize(record) != size)
    module.unsupported(decl->getLocation(), "the layout of this record");
}

void TypeGen::completeRecord(const RecordDecl *decl) {
  auto record = mlir::dyn_cast<cir::RecordType>(
      declare(module.ast.getCanonicalTagType(decl)));
  if (!record || record.isComplete() || !(decl = decl->getDefinition()))
    return;
  if (module.shader)
    fields.insert_range(
        hlsl::completeRecord(module, cast<CXXRecordDecl>(decl), record));
  else
    RecordBuilder(*this, decl).build(record);
}

std::optional<unsigned> TypeGen::getBaseMember(const RecordDecl *derived,
                                               const CXXRecordDecl *base,
                                               bool isVirtual) {
  auto entry = bases.find(
      {derived->getCanonicalDecl(), base->getCanonicalDecl(), isVirtual});
  return entry == bases.end() ? std::nullopt : std::optional(entry->second);
}

/// Returns a packed record with the members in the first \p size bytes.
mlir::Type TypeGen::getTrimmed(const CXXRecordDecl *decl, uint64_t size,
                               llvm::StringRef suffix) {
  auto whole = mlir::cast<cir::RecordType>(
      getSized(module.ast.getCanonicalTagType(decl)));
  if (size == layout.getSize(whole))
    return whole;
  mlir::Type &known = trimmed[{whole, size}];
  if (known)
    return known;

  auto getBytes = [&](uint64_t count) {
    return cir::ArrayType::get(getInt(8, false), count);
  };
  llvm::SmallVector<mlir::Type> members;
  uint64_t end = 0;
  for (auto [index, member] : llvm::enumerate(whole.getMembers())) {
    uint64_t offset = layout.getMemberOffset(whole, index);
    if (offset + layout.getSize(member) > size)
      break;
    if (offset > end)
      members.push_back(getBytes(offset - end));
    members.push_back(member);
    end = offset + layout.getSize(member);
  }
  cir::RecordBody body = {members, {}, /*packed=*/true, !whole.isUnion()};
  if (whole.isUnion()) {
    mlir::Type storage = layout.getUnionStorage(whole);
    end = storage ? layout.getSize(storage) : 0;
    body.padding = end < size ? getBytes(size - end) : mlir::Type();
  } else if (end < size) {
    members.push_back(getBytes(size - end));
    body.members = members;
  }
  auto name = module.attrs.getStringAttr(whole.getName().getValue() + suffix);
  auto record = mlir::cast<cir::RecordType>(
      whole.isUnion() ? mlir::Type(cir::UnionType::get(name))
                      : cir::StructType::get(name));
  (void)record.complete(body);
  return known = record;
}

mlir::Type TypeGen::getBaseType(const CXXRecordDecl *decl) {
  return getTrimmed(
      decl,
      module.ast.getASTRecordLayout(decl).getNonVirtualSize().getQuantity(),
      ".base");
}

mlir::Type TypeGen::getOverlappingType(const CXXRecordDecl *decl) {
  const ASTRecordLayout &source = module.ast.getASTRecordLayout(decl);
  if (source.getDataSize() <= source.getNonVirtualSize())
    return getBaseType(decl);
  return getTrimmed(decl, source.getDataSize().getQuantity(), ".data");
}

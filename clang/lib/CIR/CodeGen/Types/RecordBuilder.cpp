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

#include "Module/ModuleGen.h"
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
  /// A field, or the bit-fields that share a storage unit.
  struct Member {
    uint64_t offset;
    mlir::Type type;
    llvm::SmallVector<const FieldDecl *, 1> fields;
  };

  uint64_t getBitOffset(const FieldDecl *field) const {
    return source.getFieldOffset(field->getFieldIndex());
  }
  mlir::Type getBytes(uint64_t count) const {
    return cir::ArrayType::get(types.getInt(8, false), count);
  }
  void collectMembers();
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
  return std::min(wanted, size);
}

void RecordBuilder::collectMembers() {
  for (const FieldDecl *field : decl->fields()) {
    module.attributes.check(field);
    if (!field->isBitField()) {
      members.push_back({getBitOffset(field) / CHAR_BIT,
                         types.getSized(field->getType()),
                         {field}});
    } else if (field->isZeroLengthBitField()) {
      continue;
    } else if (decl->isUnion()) {
      members.push_back({0, getUnitType(getUnitSizeInUnion(field)), {field}});
    } else {
      // A volatile access shows the width of the unit, so it is stock Clang's.
      auto [offset, bytes] = module.classifier.getAccessUnit(field);
      if (members.empty() || members.back().offset != offset ||
          !members.back().fields.front()->isBitField())
        members.push_back({offset, getUnitType(bytes), {}});
      members.back().fields.push_back(field);
    }
  }
}

void RecordBuilder::describeFields(const Member &member, unsigned index) {
  for (const FieldDecl *field : member.fields) {
    FieldInfo info = {
        index, member.offset, module.attrs.getStringAttr(field->getName()), {}};
    if (field->isBitField()) {
      uint64_t width = field->getBitWidthValue();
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
      module.unsupported(member.fields[0]->getLocation(),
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
  if (record && !record.isComplete() && decl->getDefinition())
    RecordBuilder(*this, decl->getDefinition()).build(record);
}

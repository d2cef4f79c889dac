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

#include "ModuleGen.h"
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
    /// The end of the last bit-field, in bits.
    uint64_t endBit = 0;
  };

  uint64_t getBitOffset(const FieldDecl *field) const {
    return source.getFieldOffset(field->getFieldIndex());
  }
  mlir::Type getBytes(uint64_t count) const {
    return cir::ArrayType::get(types.getInt(8, false), count);
  }
  void collectMembers();
  void chooseStorage(Member &unit, uint64_t limit);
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

void RecordBuilder::collectMembers() {
  // Adjacent bit-fields are one memory location in C, so a store to one may
  // rewrite the others. They share a unit while it fits in a register.
  bool isInRun = false;
  for (const FieldDecl *field : decl->fields()) {
    uint64_t begin = getBitOffset(field);
    if (!field->isBitField() || field->isZeroLengthBitField()) {
      if (!field->isBitField())
        members.push_back(
            {begin / 8, types.getSized(field->getType()), {field}});
      isInRun = false;
      continue;
    }
    uint64_t end = begin + field->getBitWidthValue();
    Member *unit = isInRun ? &members.back() : nullptr;
    bool sharesByte = unit && begin < llvm::alignTo(unit->endBit, 8);
    bool fits = unit && begin == llvm::alignTo(unit->endBit, 8) &&
                end - 8 * unit->offset <= module.target.getRegisterWidth() &&
                !field->getType().isVolatileQualified();
    if (!sharesByte && !fits)
      unit = &members.emplace_back(Member{begin / 8, {}, {}});
    unit->fields.push_back(field);
    unit->endBit = end;
    isInRun = !decl->isUnion();
  }

  for (auto [index, member] : llvm::enumerate(members)) {
    bool isLast = decl->isUnion() || index + 1 == members.size();
    if (!member.type)
      chooseStorage(member, isLast ? size : members[index + 1].offset);
  }
}

/// Makes a unit one integer if there is room for that before \p limit.
void RecordBuilder::chooseStorage(Member &unit, uint64_t limit) {
  uint64_t bytes = llvm::divideCeil(unit.endBit, 8) - unit.offset;
  uint64_t rounded = llvm::PowerOf2Ceil(bytes);
  unit.type = rounded <= 16 && unit.offset + rounded <= limit
                  ? types.getInt(8 * rounded, false)
                  : getBytes(bytes);
}

void RecordBuilder::describeFields(const Member &member, unsigned index) {
  for (const FieldDecl *field : member.fields) {
    FieldInfo info = {
        index, member.offset, module.attrs.getStringAttr(field->getName()), {}};
    if (field->isBitField()) {
      uint64_t width = field->getBitWidthValue();
      uint64_t offset = getBitOffset(field) - 8 * member.offset;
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

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads `cir.record_layouts`.
//
//===----------------------------------------------------------------------===//

#include "RecordFacts.h"

using namespace cir;
using namespace cir::callconv;
using llvm::Align;
using mlir::Type;

RecordLayoutAttr RecordFacts::lookup(Type type) const {
  auto record = mlir::dyn_cast<RecordType>(type);
  return entries && record && record.getName()
             ? entries.getAs<RecordLayoutAttr>(record.getName())
             : RecordLayoutAttr();
}

Align RecordFacts::getAlign(Type type) const {
  while (auto array = mlir::dyn_cast<ArrayType>(type))
    type = array.getElementType();
  RecordLayoutAttr facts = lookup(type);
  // The attribute allows any number, since only this reads it.
  uint64_t stated = facts ? facts.getRecordAlign() : 0;
  return llvm::isPowerOf2_64(stated) && llvm::isUInt<32>(stated)
             ? Align(stated)
             : layout.getAlign(type);
}

bool RecordFacts::isObject(Type type) const {
  RecordLayoutAttr facts = lookup(type);
  return facts && facts.getArgPassingKind() != ArgPassingKind::CanPassInRegs;
}

Type RecordFacts::getTransparentMember(Type type) const {
  RecordLayoutAttr facts = lookup(type);
  if (!facts || !facts.getTransparentUnion())
    return {};
  llvm::ArrayRef<Type> members = mlir::cast<RecordType>(type).getMembers();
  return members.empty() ? Type() : members.front();
}

bool RecordFacts::hasFlexibleArray(RecordType record) const {
  if (RecordLayoutAttr facts = lookup(record);
      facts && facts.getFlexibleArrayMember())
    return true;
  const RecordBody &body = record.getBody();
  for (unsigned i = body.members.size(); i--;) {
    if (body.getRole(i) == MemberRole::Pad)
      continue;
    auto array = mlir::dyn_cast<ArrayType>(body.members[i]);
    return array && !array.getSize() && body.getRole(i) == MemberRole::Data;
  }
  return false;
}

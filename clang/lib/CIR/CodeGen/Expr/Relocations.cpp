//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A relocation names its type and its member through debug information. So
// without `-g`, an access under `preserve_access_index` is an ordinary one.
//
//===----------------------------------------------------------------------===//

#include "Relocations.h"
#include "Debug/DebugInfo.h"
#include "Expressions.h"

using namespace clang;
using namespace clang::CIRGen;

template <typename AttrT> static bool isRecordWith(QualType type) {
  const RecordDecl *record = type->getAsRecordDecl();
  return record && record->hasAttr<AttrT>();
}

static Value getIndex(FunctionGen &f, uint64_t index) {
  return f.builder.getInt(f.module.types.getInt(32, false), uint32_t(index));
}

Value CIRGen::keepStaticOffset(FunctionGen &f, Value pointer, QualType type) {
  if (!isRecordWith<BPFPreserveStaticOffsetAttr>(type))
    return pointer;
  // The intrinsic takes only the generic address space.
  if (type.hasAddressSpace())
    f.module.unsupported(f.module.current,
                         "'preserve_static_offset' in an address space");
  return f.builder
      .createIntrinsic("preserve.static.offset", pointer.getType(), pointer)
      .getResult();
}

Value CIRGen::createRelocation(FunctionGen &f, llvm::StringRef intrinsic,
                               mlir::Type result, mlir::ValueRange args,
                               QualType type) {
  auto op = f.builder.createIntrinsic(intrinsic, result, args);
  if (DebugID id = f.module.debug->getRetained(type))
    op->setDiscardableAttr("cir.relocated_type", id);
  return op.getResult();
}

/// Debug information has no member for a bit-field without a name.
static unsigned getDebugIndex(const FieldDecl *field) {
  unsigned index = 0;
  for (const FieldDecl *earlier : field->getParent()->fields()) {
    if (earlier == field)
      break;
    index += !earlier->isUnnamedBitField();
  }
  return index;
}

Address CIRGen::tryRelocateMember(FunctionGen &f, Address record, QualType type,
                                  const FieldDecl *field) {
  const RecordDecl *parent = field->getParent();
  if (!f.module.debug || (!f.module.debug->relocatesAll &&
                          !parent->hasAttr<BPFPreserveAccessIndexAttr>()))
    return {};
  const FieldInfo info = f.module.types.getField(field);
  const auto *cxxParent = dyn_cast<CXXRecordDecl>(parent);
  if (cxxParent && (cxxParent->getNumBases() || !cxxParent->isCLike())) {
    f.module.unsupported(field->getLocation(),
                         "a relocated access to this member of a class");
    return {};
  }
  // A field without a member has no index. The back end reads that only for a
  // static offset.
  if (!info.hasMember && parent->hasAttr<BPFPreserveStaticOffsetAttr>()) {
    f.module.unsupported(field->getLocation(),
                         "a relocated access to this empty member");
    return {};
  }

  auto pointer = mlir::cast<cir::PointerType>(record.pointer.getType());
  auto result = cir::PointerType::get(
      info.hasMember ? mlir::cast<cir::RecordType>(pointer.getPointee())
                           .getMembers()[info.index]
                     : f.getType(field->getType()),
      pointer.getAddrSpace());
  llvm::SmallVector<Value, 3> args = {record.pointer};
  bool isVariant = parent->isUnion() && !field->isBitField();
  if (!isVariant)
    args.push_back(getIndex(f, parent->isUnion() ? 0 : info.index));
  args.push_back(getIndex(f, getDebugIndex(field)));
  // As in stock Clang, a bit-field's relocation names no typedef.
  if (field->isBitField())
    type = f.ast.getCanonicalTagType(parent);
  return {createRelocation(f,
                           isVariant ? "preserve.union.access.index"
                                     : "preserve.struct.access.index",
                           result, args, type),
          llvm::commonAlignment(record.align, info.offset)};
}

/// Returns whether \p base is a member of a record with the attribute, which
/// Sema gives to each member, or a variable that points to such a record.
static bool hasRelocatedElements(const Expr *base) {
  base = base->IgnoreImpCasts();
  if (const auto *member = dyn_cast<MemberExpr>(base))
    return member->getMemberDecl()->hasAttr<BPFPreserveAccessIndexAttr>();
  return isa<DeclRefExpr>(base) && base->getType()->isPointerType() &&
         isRecordWith<BPFPreserveAccessIndexAttr>(
             base->getType()->getPointeeType());
}

Value CIRGen::tryRelocateElement(FunctionGen &f, const ArraySubscriptExpr *e,
                                 const Expr *array, Value base) {
  QualType element = e->getType();
  if (!f.module.debug ||
      (!f.module.debug->relocatesAll && !hasRelocatedElements(e->getBase())) ||
      element->isIncompleteType() || !element->isConstantSizeType())
    return {};
  std::optional<llvm::APSInt> index = foldInteger(f, e->getIdx());
  if (!index)
    return {};
  return createRelocation(f, "preserve.array.access.index",
                          f.module.types.getPointerTo(element),
                          {base, getIndex(f, array ? 1 : 0),
                           getIndex(f, index->extOrTrunc(32).getZExtValue())},
                          (array ? array : e->getBase())->getType());
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds a count, and works out sizes from it. The count of a flexible array
// also gives the end of its struct, and so bounds each member before it.
//
//===----------------------------------------------------------------------===//

#include "CountedBy.h"
#include "Expressions.h"

using namespace clang;
using namespace clang::CIRGen;

static const FieldDecl *getMember(const MemberExpr *e) {
  return cast<FieldDecl>(e->getMemberDecl());
}

const MemberExpr *CIRGen::asCountedMember(const Expr *e) {
  const auto *member = dyn_cast<MemberExpr>(e->IgnoreParenImpCasts());
  return member && getMember(member)->findCountedByField() ? member : nullptr;
}

/// Returns the access to the outermost anonymous struct around \p member, which
/// is at \p offset in the named one.
static const MemberExpr *
leaveAnonymous(ASTContext &ast, const MemberExpr *member, int64_t &offset) {
  for (;; member = cast<MemberExpr>(member->getBase()->IgnoreParenImpCasts())) {
    offset += ast.getFieldOffset(getMember(member)) / CHAR_BIT;
    if (!getMember(member)->getParent()->isAnonymousStructOrUnion())
      return member;
  }
}

static Place emitParent(FunctionGen &f, const MemberExpr *member) {
  return member->isArrow() ? emitPointee(f, member->getBase())
                           : emitPlace(f, member->getBase());
}

/// Returns the field that counts \p counted, which may be in an anonymous
/// struct of \p record.
static Place getCount(FunctionGen &f, Place record, const FieldDecl *counted) {
  const FieldDecl *count = counted->findCountedByField();
  record.path.mayAlias = true;
  const auto *path = record.type->getAsRecordDecl()
                         ->lookup(count->getDeclName())
                         .find_first<IndirectFieldDecl>();
  if (!path)
    return getField(f, record, count);
  for (const NamedDecl *step : path->chain())
    record = getField(f, record, cast<FieldDecl>(step));
  return record;
}

Place CIRGen::emitCount(FunctionGen &f, const MemberExpr *member) {
  int64_t offset = 0;
  return getCount(f, emitParent(f, leaveAnonymous(f.ast, member, offset)),
                  getMember(member));
}

Address CIRGen::getCountBefore(FunctionGen &f, const MemberExpr *member,
                               Address array) {
  int64_t offset = 0;
  const RecordDecl *record =
      getMember(leaveAnonymous(f.ast, member, offset))->getParent();
  return getCount(f,
                  {f.builder.createByteOffset(array, -offset),
                   f.ast.getCanonicalTagType(record)},
                  getMember(member))
      .address;
}

/// Returns the flexible array that ends \p record, if it has a count.
static const FieldDecl *findCountedArray(const RecordDecl *record) {
  if (!record || record->field_empty() || record->isUnion())
    return nullptr;
  const FieldDecl *last = nullptr;
  for (const FieldDecl *field : record->fields())
    last = field;
  if (last->isAnonymousStructOrUnion())
    return findCountedArray(last->getType()->getAsRecordDecl());
  return last->getType()->isArrayType() && last->findCountedByField() ? last
                                                                      : nullptr;
}

/// Returns the size of what a pointer or an array steps over, or nothing.
static std::optional<int64_t> getStride(FunctionGen &f, QualType type) {
  const ArrayType *array = f.ast.getAsArrayType(type);
  QualType element = array ? array->getElementType() : type->getPointeeType();
  if (element->isVoidType())
    return 1;
  if (element->isIncompleteType() || !element->isConstantSizeType())
    return std::nullopt;
  return f.module.getSize(element);
}

namespace {
/// A pointer of the form `p->array`, `&p->member` or `&p->array[index]`.
struct MemberPointer {
  const MemberExpr *member = nullptr;
  const ArraySubscriptExpr *element = nullptr;
};
} // namespace

static MemberPointer matchMemberPointer(const Expr *e) {
  MemberPointer pointer;
  e = e->IgnoreParenCasts();
  const auto *address = dyn_cast<UnaryOperator>(e);
  bool isAddress = address && address->getOpcode() == UO_AddrOf;
  if (isAddress)
    e = address->getSubExpr()->IgnoreParens();
  // A row of an array of arrays decays to its address.
  if (isAddress || e->getType()->isArrayType()) {
    pointer.element = dyn_cast<ArraySubscriptExpr>(e);
    if (pointer.element)
      e = pointer.element->getBase()->IgnoreParenCasts();
  }
  const auto *member = dyn_cast<MemberExpr>(e);
  if (!member)
    return {};
  // The value of a pointer is not in the struct, and its address is not
  // counted.
  bool isCounted = getMember(member)->findCountedByField();
  if (isAddress && !pointer.element
          ? !isCounted
          : isCounted || member->getType()->isArrayType())
    pointer.member = member;
  return pointer;
}

Value CIRGen::tryCountedSize(FunctionGen &f, const Expr *e) {
  auto [member, element] = matchMemberPointer(e);
  if (!member || e->HasSideEffects(f.ast))
    return {};

  // The bytes from the member to those that are counted.
  int64_t fixed = 0, offset = 0;
  const MemberExpr *outer = leaveAnonymous(f.ast, member, offset);
  const RecordDecl *parent = getMember(outer)->getParent();
  const FieldDecl *counted = getMember(member);
  const FieldDecl *inner =
      findCountedArray(counted->getType()->getAsRecordDecl());
  if (!counted->findCountedByField()) {
    counted = inner ? inner : findCountedArray(parent);
    fixed = f.module.getSize(f.ast.getCanonicalTagType(parent)) - offset;
  }
  if (!counted)
    return {};
  std::optional<int64_t> unit =
      counted->getType()->castAs<CountAttributedType>()->isCountInBytes()
          ? 1
          : getStride(f, counted->getType());
  std::optional<int64_t> step =
      element ? getStride(f, element->getBase()->getType()) : 1;
  if (!unit || !step)
    return {};

  Builder &builder = f.builder;
  mlir::Type number = f.module.types.ptrDiffType;
  auto scale = [&](Value count, int64_t factor) -> Value {
    count = convert(f, count, number);
    return builder.createBinary<cir::MulOp>(count,
                                            builder.getInt(number, factor));
  };
  Place record = inner ? emitPlace(f, member) : emitParent(f, outer);
  Value size = scale(load(f, getCount(f, record, counted)), *unit);
  if (fixed)
    size =
        builder.createBinary<cir::AddOp>(size, builder.getInt(number, fixed));
  Value zero = builder.getZero(number);
  if (element) {
    Value skipped = scale(emitValue(f, element->getIdx()), *step);
    Value rest = builder.createBinary<cir::SubOp>(size, skipped);
    size = builder.createSelect(
        builder.createCompare(cir::CmpOpKind::lt, skipped, zero), zero, rest);
  }
  return builder.createIntCast(builder.createBinary<cir::MaxOp>(size, zero),
                               f.module.types.sizeType);
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// How many bytes lie behind a pointer: from the AST, from `pass_object_size`
// and `counted_by`, or else as far as the optimiser can tell.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"
#include "Expressions.h"

using namespace clang;
using namespace clang::CIRGen;

/// The bits of the second argument of `__builtin_object_size`.
enum : uint8_t { OfSubobject = 1, AtLeast = 2 };

//===----------------------------------------------------------------------===//
// counted_by
//===----------------------------------------------------------------------===//

/// Returns \p e if it names an array or pointer that another field counts.
static const MemberExpr *asCountedMember(const Expr *e) {
  const auto *member = dyn_cast<MemberExpr>(e->IgnoreParenImpCasts());
  const auto *field =
      member ? dyn_cast<FieldDecl>(member->getMemberDecl()) : nullptr;
  return field && field->findCountedByField() ? member : nullptr;
}

/// Either field may be in an anonymous struct, so the way leads out to the
/// named one, and in again.
Place CIRGen::emitCount(FunctionGen &f, const MemberExpr *member) {
  auto getParent = [](const MemberExpr *e) {
    return cast<FieldDecl>(e->getMemberDecl())->getParent();
  };
  const FieldDecl *count =
      cast<FieldDecl>(member->getMemberDecl())->findCountedByField();
  while (getParent(member)->isAnonymousStructOrUnion())
    member = cast<MemberExpr>(member->getBase()->IgnoreParenImpCasts());

  const Expr *base = member->getBase();
  Place place = member->isArrow() ? Place(emitPointer(f, base),
                                          base->getType()->getPointeeType())
                                  : emitPlace(f, base);
  const auto *path = getParent(member)
                         ->lookup(count->getDeclName())
                         .find_first<IndirectFieldDecl>();
  if (!path)
    return getField(f, place, count);
  for (const NamedDecl *step : path->chain())
    place = getField(f, place, cast<FieldDecl>(step));
  return place;
}

Value CIRGen::emitCountAddress(BuiltinCall &call) {
  const MemberExpr *member = asCountedMember(call.e->getArg(0));
  return member ? emitCount(call.f, member).address.pointer
                : call.builder.getZero(call.type);
}

/// Returns the size behind `p->counted` or `&p->counted[i]`, and null for any
/// other pointer.
static Value tryCountedSize(FunctionGen &f, const Expr *e) {
  const Expr *index = nullptr;
  e = e->IgnoreParenCasts();
  if (const auto *address = dyn_cast<UnaryOperator>(e);
      address && address->getOpcode() == UO_AddrOf) {
    const auto *element =
        dyn_cast<ArraySubscriptExpr>(address->getSubExpr()->IgnoreParens());
    if (!element)
      return {};
    e = element->getBase();
    index = element->getIdx();
  }
  const MemberExpr *member = asCountedMember(e);
  if (!member || e->HasSideEffects(f.ast) ||
      (index && index->HasSideEffects(f.ast)))
    return {};

  QualType type = member->getMemberDecl()->getType();
  QualType element(type->getPointeeOrArrayElementType(), 0);
  if (const ArrayType *array = f.ast.getAsArrayType(type))
    element = array->getElementType();
  if (element->isIncompleteType() && !element->isVoidType())
    return {};
  int64_t stride = element->isVoidType() ? 1 : f.module.getSize(element);
  bool countsBytes = type->castAs<CountAttributedType>()->isCountInBytes();

  Builder &builder = f.builder;
  mlir::Type number = f.module.types.ptrDiffType;
  auto scale = [&](Value count, int64_t factor) -> Value {
    count = convert(f, count, number);
    return builder.createBinary<cir::MulOp>(count,
                                            builder.getInt(number, factor));
  };
  Value size = scale(load(f, emitCount(f, member)), countsBytes ? 1 : stride);
  Value zero = builder.getZero(number);
  if (index) {
    Value offset = scale(emitValue(f, index), stride);
    Value rest = builder.createBinary<cir::SubOp>(size, offset);
    size = builder.createSelect(
        builder.createCompare(cir::CmpOpKind::lt, offset, zero), zero, rest);
  }
  return builder.createIntCast(builder.createBinary<cir::MaxOp>(size, zero),
                               f.module.types.sizeType);
}

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

/// Returns what the caller passed for the parameter \p e, if that answers a
/// question of \p kind.
static Value findPassedSize(FunctionGen &f, const Expr *e, unsigned kind) {
  const auto *ref = dyn_cast<DeclRefExpr>(e->IgnoreParenImpCasts());
  const auto *param = ref ? dyn_cast<ParmVarDecl>(ref->getDecl()) : nullptr;
  const auto *attr = param ? param->getAttr<PassObjectSizeAttr>() : nullptr;
  if (!attr)
    return {};
  // The whole object is no smaller than a subobject.
  unsigned passed = attr->getType();
  bool answers = passed == kind || (passed == 0 && kind == OfSubobject) ||
                 (passed == (AtLeast | OfSubobject) && kind == AtLeast);
  return answers ? f.objectSizes.lookup(param) : Value();
}

Value CIRGen::emitObjectSize(FunctionGen &f, const Expr *e, unsigned kind,
                             bool isDynamic, Value pointer) {
  if (uint64_t size; e->tryEvaluateObjectSize(size, f.ast, kind))
    return f.getSize(size);
  if (Value passed = findPassedSize(f, e, kind))
    return passed;
  // LLVM knows no subobjects, and the operand must not be evaluated.
  if (kind == (AtLeast | OfSubobject) || (!pointer && e->HasSideEffects(f.ast)))
    return f.builder.getInt(f.module.types.sizeType, kind & AtLeast ? 0 : -1);
  if (Value counted = isDynamic ? tryCountedSize(f, e) : Value())
    return counted;

  auto op = f.builder.make<cir::ObjSizeOp>(f.module.types.sizeType,
                                           pointer ? pointer : emitValue(f, e));
  op.setMin(kind & AtLeast);
  op.setNullunknown(true);
  op.setDynamic(isDynamic);
  return op;
}

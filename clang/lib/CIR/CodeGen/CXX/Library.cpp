//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builds `std::initializer_list` and the results of `<=>`, and sees through the
// library's casts.
//
//===----------------------------------------------------------------------===//

#include "Library.h"
#include "Expr/Expressions.h"

using namespace clang;
using namespace clang::CIRGen;

void CIRGen::emitInitializerList(FunctionGen &f,
                                 const CXXStdInitializerListExpr *e,
                                 const Place &dest) {
  // Sema has checked that there is a pointer, and then another or a length.
  auto field = e->getType()->getAsRecordDecl()->field_begin();
  Value begin = convert(f, emitPlace(f, e->getSubExpr()).address.pointer,
                        f.getType(field->getType()));
  store(f, begin, getField(f, dest, *field++), /*isInit=*/true);
  Value length = f.getSize(
      f.ast.getAsConstantArrayType(e->getSubExpr()->getType())->getZExtSize());
  store(f,
        field->getType()->isPointerType()
            ? f.builder.createStride(begin, length)
            : length,
        getField(f, dest, *field), /*isInit=*/true);
}

void CIRGen::emitThreeWayComparison(FunctionGen &f, const BinaryOperator *e,
                                    const Place &dest) {
  QualType operand = e->getLHS()->getType();
  if (!operand->isIntegralOrEnumerationType() &&
      !operand->isRealFloatingType() && !operand->isPointerType())
    return f.module.unsupported(e->getExprLoc(),
                                "'<=>' on '" + operand.getAsString() + "'");
  Builder &builder = f.builder;
  Value lhs = emitValue(f, e->getLHS());
  Value rhs = convert(f, emitValue(f, e->getRHS()), lhs.getType());
  const ComparisonCategoryInfo &category =
      f.ast.CompCategories.getInfoForType(e->getType());
  const FieldDecl *field = *category.Record->field_begin();
  auto getValue = [&](const ComparisonCategoryInfo::ValueInfo *result) {
    return builder.getInt(f.getType(field->getType()),
                          result->getIntValue().getExtValue());
  };
  auto choose = [&](cir::CmpOpKind kind,
                    const ComparisonCategoryInfo::ValueInfo *result,
                    Value otherwise) {
    Value holds = builder.createCompare(kind, lhs, rhs);
    return builder.createSelect(holds, getValue(result), otherwise);
  };
  FPScope pragmas(f, e);
  Value value = category.isPartial()
                    ? choose(cir::CmpOpKind::gt, category.getGreater(),
                             getValue(category.getUnordered()))
                    : getValue(category.getGreater());
  value = choose(cir::CmpOpKind::lt, category.getLess(), value);
  value = choose(cir::CmpOpKind::eq, category.getEqualOrEquiv(), value);
  store(f, value, getField(f, dest, field), /*isInit=*/true);
}

Value CIRGen::emitLibraryBuiltin(FunctionGen &f, const CallExpr *e,
                                 unsigned id) {
  switch (id) {
  case Builtin::BIaddressof:
  case Builtin::BI__addressof:
    return convert(f, emitPlace(f, e->getArg(0)).address.pointer, f.getType(e));
  case Builtin::BIas_const:
  case Builtin::BIforward:
  case Builtin::BIforward_like:
  case Builtin::BImove:
  case Builtin::BImove_if_noexcept:
    return emitPlace(f, e->getArg(0)).address.pointer;
  default:
    return {};
  }
}

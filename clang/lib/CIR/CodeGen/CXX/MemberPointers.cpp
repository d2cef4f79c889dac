//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits the ops on pointers to members.
//
//===----------------------------------------------------------------------===//

#include "MemberPointers.h"
#include "Classes.h"
#include "Expr/Expressions.h"

using namespace clang;
using namespace clang::CIRGen;

Value CIRGen::convertMemberPointer(FunctionGen &f, Value value,
                                   mlir::Type type) {
  if (type != f.builder.boolType)
    return f.builder.createBitcast(value, type);
  mlir::Type own = value.getType();
  Value null = mlir::isa<cir::MethodType>(own)
                   ? f.builder.getZero(own)
                   : f.builder.getConstant(cir::DataMemberAttr::get(own));
  return f.builder.createCompare(cir::CmpOpKind::ne, value, null);
}

template <typename OpT>
static Value createConversion(FunctionGen &f, const CastExpr *e,
                              CharUnits offset) {
  auto op = f.builder.make<OpT>(f.getType(e), emitValue(f, e->getSubExpr()));
  op.setOffset(offset.getQuantity());
  return op;
}

Value CIRGen::emitMemberPointerCast(FunctionGen &f, const CastExpr *e) {
  bool isToBase = e->getCastKind() == CK_DerivedToBaseMemberPointer;
  const auto *derived =
      (isToBase ? e->getSubExpr() : e)->getType()->castAs<MemberPointerType>();
  CharUnits offset = getPathOffset(f.ast, derived->getMostRecentCXXRecordDecl(),
                                   {e->path_begin(), e->path_end()});
  if (derived->isMemberFunctionPointer())
    return isToBase ? createConversion<cir::BaseMethodOp>(f, e, offset)
                    : createConversion<cir::DerivedMethodOp>(f, e, offset);
  return isToBase ? createConversion<cir::BaseDataMemberOp>(f, e, offset)
                  : createConversion<cir::DerivedDataMemberOp>(f, e, offset);
}

Place CIRGen::emitMemberObject(FunctionGen &f, const BinaryOperator *e) {
  return e->getOpcode() == BO_PtrMemI ? emitPointee(f, e->getLHS())
                                      : emitPlace(f, e->getLHS());
}

Place CIRGen::getPointedField(FunctionGen &f, const Place &object, Value member,
                              QualType type) {
  auto converted = mlir::cast<cir::DataMemberType>(member.getType());
  Address base = f.builder.retype(object.address, converted.getClassType());
  Value field = f.builder.make<cir::GetRuntimeMemberOp>(
      cir::PointerType::get(
          converted.getMemberType(),
          mlir::cast<cir::PointerType>(base.pointer.getType()).getAddrSpace()),
      {base.pointer, member});
  // An object that is less aligned than its class has fields that are too.
  llvm::Align align = f.module.getAlign(type->getPointeeType());
  if (base.align < f.module.getPointeeAlign(object.type) ||
      object.type->isIncompleteType())
    align = std::min(align, base.align);
  return object.getPart(
      {field, align},
      type->getPointeeType().withCVRQualifiers(object.type.getCVRQualifiers()));
}

Place CIRGen::emitPointedField(FunctionGen &f, const BinaryOperator *e) {
  Place object = emitMemberObject(f, e);
  return getPointedField(f, object, emitValue(f, e->getRHS()),
                         e->getRHS()->getType());
}

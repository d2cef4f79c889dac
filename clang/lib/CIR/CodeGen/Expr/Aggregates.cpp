//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits records and arrays straight into the object that is to hold them.
//
//===----------------------------------------------------------------------===//

#include "Atomics.h"
#include "CXX/Arrays.h"
#include "CXX/Lambdas.h"
#include "CXX/Library.h"
#include "CXX/Objects.h"
#include "Calls.h"
#include "Checks/Checks.h"
#include "Expressions.h"
#include "Function/Statements.h"
#include "Function/VariableLengths.h"
#include "Module/ConstantParts.h"
#include "Module/Constants.h"
#include "Profile/FunctionProfile.h"
#include "clang/AST/StmtVisitor.h"

using namespace clang;
using namespace clang::CIRGen;

void CIRGen::emitZeroFill(FunctionGen &f, const Place &object) {
  Builder &builder = f.builder;
  QualType type = object.type;
  bool isZero = f.module.types.isZeroInitializable(type);
  if (type->isArrayType() && !isZero)
    return fillElements(f, getElements(f, object), [&](const Place &element) {
      emitZeroFill(f, element);
    });
  if (type->isVariableArrayType())
    return builder
        .createMemSet(object.address, builder.getZero(builder.byteType),
                      getByteSize(f, type))
        .setIsVolatile(object.isVolatile());
  Address bytes = getOwnBytes(f, object);
  if (!bytes)
    return;
  mlir::TypedAttr value =
      isZero ? cir::getZeroAttr(bytes.getElementType())
             : trimConstant(f.module, getNullConstant(f.module, type),
                            bytes.getElementType());
  builder.createStore(builder.getConstant(value), bytes)
      .setIsVolatile(object.isVolatile());
}

namespace {
class AggregateGen : public ConstStmtVisitor<AggregateGen> {
public:
  AggregateGen(FunctionGen &f, const Place &dest) : f(f), dest(dest) {}

  void emit(const Expr *e) {
    At at(f, e);
    Visit(e);
  }

  void VisitExpr(const Expr *e) {
    if (const Expr *inner = unwrap(e))
      return emit(inner);
    if (Enclosure::encloses(e))
      return emit(Enclosure(f, e).operand);
    if (e->isGLValue())
      return copyFrom(emitPlace(f, e));
    if (mlir::TypedAttr value = getImmediateValue(f, e))
      return storeValue(f.builder.getConstant(value));
    f.module.unsupported(e->getExprLoc(), llvm::Twine("the expression '") +
                                              e->getStmtClassName() + "'");
  }

  void VisitMemberExpr(const Expr *e) { copyFrom(emitPlace(f, e)); }
  void VisitOpaqueValueExpr(const OpaqueValueExpr *e) {
    auto bound = f.opaquePlaces.find(e);
    return bound != f.opaquePlaces.end() ? copyFrom(Place(bound->second))
                                         : emit(e->getSourceExpr());
  }
  void VisitCallExpr(const CallExpr *e) {
    if (e->isGLValue())
      copyFrom(emitPlace(f, e));
    else if (Value value = emitCall(f, e, dest))
      storeValue(value);
  }
  /// Only a copy that is elided, or a trivial one, gets here.
  void VisitMaterializeTemporaryExpr(const MaterializeTemporaryExpr *e) {
    emit(e->getSubExpr());
  }
  void VisitCXXConstructExpr(const CXXConstructExpr *e) {
    emitConstruction(f, e, dest);
  }
  void VisitCXXInheritedCtorInitExpr(const CXXInheritedCtorInitExpr *e) {
    emitConstruction(f, e, dest);
  }
  void VisitCXXScalarValueInitExpr(const Expr *e) { fillWithZeros(e); }
  void VisitCXXParenListInitExpr(const CXXParenListInitExpr *e) {
    VisitInitListExpr(getAsList(f, e));
  }
  void VisitCXXStdInitializerListExpr(const CXXStdInitializerListExpr *e) {
    emitInitializerList(f, e, dest);
  }
  void VisitCXXThrowExpr(const Expr *e) { emitIgnored(f, e); }
  void VisitLambdaExpr(const LambdaExpr *e) { emitClosure(f, e, dest); }
  void VisitArrayInitLoopExpr(const ArrayInitLoopExpr *e) {
    emitArrayCopy(f, e, dest);
  }
  void VisitBinCmp(const BinaryOperator *e) {
    emitThreeWayComparison(f, e, dest);
  }
  void VisitBinPtrMemD(const Expr *e) { copyFrom(emitPlace(f, e)); }
  void VisitVAArgExpr(const Expr *e) { storeValue(emitValue(f, e)); }
  void VisitAtomicExpr(const Expr *e) { storeValue(emitValue(f, e)); }
  void VisitStmtExpr(const StmtExpr *e) { emitStatementExpr(f, e, dest); }
  void VisitNoInitExpr(const Expr *) {}
  void VisitImplicitValueInitExpr(const Expr *e) { fillWithZeros(e); }
  void VisitPredefinedExpr(const PredefinedExpr *e) {
    VisitStringLiteral(e->getFunctionName());
  }
  void VisitCompoundLiteralExpr(const CompoundLiteralExpr *e) {
    emitLengths(f, e->getType());
    emit(e->getInitializer());
  }
  void VisitBinComma(const BinaryOperator *e) {
    emitIgnored(f, e->getLHS());
    emit(e->getRHS());
  }
  void VisitDesignatedInitUpdateExpr(const DesignatedInitUpdateExpr *e) {
    ensureDest(e);
    emit(e->getBase());
    emitListOfParts(f, e->getUpdater(), dest, /*isUpdate=*/true);
  }

  void VisitBinAssign(const BinaryOperator *e);
  void VisitCastExpr(const CastExpr *e);
  void VisitAbstractConditionalOperator(const AbstractConditionalOperator *e);
  void VisitStringLiteral(const StringLiteral *e);
  void VisitInitListExpr(const InitListExpr *e);

private:
  void ensureDest(const Expr *e) {
    if (!dest.address)
      dest = f.createShortLived(e->getType());
  }
  void fillWithZeros(const Expr *e) {
    ensureDest(e);
    emitZeroFill(f, dest);
  }
  void storeValue(Value value) {
    if (!dest.address)
      return;
    // Tail padding that a class lends may be in use, whatever the place says.
    const CXXRecordDecl *record = dest.type->getAsCXXRecordDecl();
    if (!record || (!record->isEmpty() && f.module.types.getOverlappingType(
                                              record) == value.getType()))
      return void(store(f, value, dest, /*isInit=*/true));
    Place whole = f.createShortLived(dest.type);
    store(f, value, whole, /*isInit=*/true);
    assignTrivially(f, dest, whole);
  }
  void copyFrom(const Place &source);

  FunctionGen &f;
  Place dest;
};
} // namespace

void AggregateGen::copyFrom(const Place &source) {
  if (source.type->isAtomicType())
    return storeValue(load(f, source));
  // A volatile object is read even if its value is not wanted.
  if (!dest.address && source.isVolatile())
    dest = f.createShortLived(source.type);
  if (dest.address)
    copy(f, dest, source);
}

void AggregateGen::VisitBinAssign(const BinaryOperator *e) {
  QualType type = e->getLHS()->getType();
  if (type->isAtomicType()) {
    Address source =
        f.builder.retype(emitStableAggregate(f, e->getRHS()),
                         f.getType(type.getAtomicUnqualifiedType()));
    Place target = emitPlace(f, e->getLHS());
    return storeValue(store(f, f.builder.createLoad(source), target));
  }
  // Anything but an object may read the target while its value is made.
  const auto *read = dyn_cast<CastExpr>(e->getRHS()->IgnoreParens());
  bool isObject = read && read->getCastKind() == CK_LValueToRValue;
  Place target = emitPlace(f, e->getLHS());
  Place source = emitPlace(f, isObject ? read->getSubExpr() : e->getRHS());
  copy(f, target, source);
  if (dest.address)
    copy(f, dest, target);
}

void AggregateGen::VisitCastExpr(const CastExpr *e) {
  const Expr *operand = e->getSubExpr();
  switch (e->getCastKind()) {
  case CK_ToUnion:
    fillWithZeros(e);
    return emitInit(f, operand, getField(f, dest, e->getTargetUnionField()));
  case CK_NonAtomicToAtomic:
    fillWithZeros(e);
    return AggregateGen(f, {f.builder.retype(dest.address, f.getType(operand)),
                            operand->getType()})
        .emit(operand);
  case CK_AtomicToNonAtomic:
  case CK_LValueToRValueBitCast: {
    const auto *read = dyn_cast<CastExpr>(operand);
    if (read && read->getCastKind() == CK_LValueToRValue)
      return copyFrom(emitPlace(f, read->getSubExpr()));
    return copyFrom(
        {f.builder.retype(emitPlace(f, operand).address, f.getType(e)),
         e->getType(),
         {nullptr, 0, /*mayAlias=*/true}});
  }
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
  case CK_Dynamic:
  case CK_LValueBitCast:
    return copyFrom(emitPlace(f, e));
  case CK_LValueToRValue:
  case CK_NoOp:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
    return emit(operand);
  default:
    f.module.unsupported(e->getExprLoc(), llvm::Twine("the cast '") +
                                              e->getCastKindName() + "'");
  }
}

void AggregateGen::VisitAbstractConditionalOperator(
    const AbstractConditionalOperator *e) {
  if (const auto *shortForm = dyn_cast<BinaryConditionalOperator>(e))
    bindOpaqueValue(f, shortForm->getOpaqueValue());
  Value condition = emitCondition(f, e->getCond());
  // The other arm may name what nothing defines.
  if (std::optional<bool> known = f.module.lang.CPlusPlus && !containsLabel(e)
                                      ? takeConstant(condition)
                                      : std::nullopt) {
    if (*known)
      countRegion(f, e);
    return emit(*known ? e->getTrueExpr() : e->getFalseExpr());
  }
  f.builder.createTernary(
      condition, {},
      [&] {
        countRegion(f, e);
        return AggregateGen(f, dest).emit(e->getTrueExpr()), Value();
      },
      [&] { return AggregateGen(f, dest).emit(e->getFalseExpr()), Value(); });
  weighChoice(f, e);
}

void AggregateGen::VisitStringLiteral(const StringLiteral *e) {
  if (!dest.address)
    return;
  // A short text in a long array is not worth a constant of the array's size.
  constexpr uint64_t fewZeros = 32;
  auto type = mlir::cast<cir::ArrayType>(dest.address.getElementType());
  bool isZeroed = type.getSize() > e->getLength() + fewZeros;
  if (isZeroed) {
    fillWithZeros(e);
    type = cir::ArrayType::get(type.getElementType(), e->getLength());
  }
  mlir::TypedAttr value = getStringConstant(e, type);
  if (!isZeroed || !cir::isZeroAttr(value))
    storeValue(f.builder.getConstant(value));
}

void AggregateGen::VisitInitListExpr(const InitListExpr *e) {
  if (e->isTransparent() || e->isStringLiteralInit())
    return emit(e->getInit(0));
  // The list of a variable-length array is empty.
  if (!isListOfParts(e))
    return fillWithZeros(e);
  ensureDest(e);
  emitListOfParts(f, e, dest, /*isUpdate=*/false);
}

void CIRGen::emitAggregate(FunctionGen &f, const Expr *e, const Place &dest) {
  assert((dest.address || !f.module.lang.CPlusPlus) &&
         "an object of C++ has a place");
  AggregateGen(f, dest).emit(e);
}

Address CIRGen::emitStableAggregate(FunctionGen &f, const Expr *e) {
  if (e->isGLValue() && f.module.lang.CPlusPlus)
    return emitPlace(f, e).address;
  const auto *read = dyn_cast<CastExpr>(e->IgnoreParens());
  if (read && read->getCastKind() == CK_LValueToRValue &&
      !read->getSubExpr()->getType().isVolatileQualified() &&
      !e->getType()->isAtomicType())
    return emitPlace(f, read->getSubExpr()).address;
  Place place = f.createShortLived(e->getType());
  emitAggregate(f, e, place);
  if (place.type.isDestructedType())
    pushDestroy(f, place.address, place.type);
  return place.address;
}

void CIRGen::emitInit(FunctionGen &f, const Expr *e, const Place &dest) {
  if (isAggregate(dest.type))
    return emitAggregate(f, e, dest);
  Value value =
      dest.type->isReferenceType() ? emitReferent(f, e) : emitValue(f, e);
  value = convert(f, value, f.getType(dest.type));
  if (dest.type->isAtomicType())
    emitAtomicInit(f, value, dest);
  else
    store(f, value, dest, /*isInit=*/true);
}

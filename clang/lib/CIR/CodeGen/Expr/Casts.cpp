//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Conversions between scalar types.
//
//===----------------------------------------------------------------------===//

#include "Builtins/BuiltinTargets.h"
#include "CXX/Classes.h"
#include "CXX/MemberPointers.h"
#include "Checks/Checks.h"
#include "Expressions.h"
#include "Function/VariableLengths.h"
#include "Module/Constants.h"
#include "Module/TargetRules.h"

using namespace clang;
using namespace clang::CIRGen;

namespace {
enum Sort { Int, Bool, Float, Pointer, IntComplex, FloatComplex };
} // namespace

static Sort getSort(mlir::Type type) {
  type = cir::getScalarType(type);
  if (mlir::isa<cir::IntType>(type))
    return Int;
  if (auto complex = mlir::dyn_cast<cir::ComplexType>(type))
    return cir::isFloat(complex.getElementType()) ? FloatComplex : IntComplex;
  return mlir::isa<cir::BoolType>(type)      ? Bool
         : mlir::isa<cir::PointerType>(type) ? Pointer
                                             : Float;
}

static Value convertReal(FunctionGen &f, Value value, Sort from,
                         mlir::Type type, Sort to) {
  using K = cir::CastKind;
  if (from == Bool && to == Pointer)
    return convert(f, convert(f, value, f.module.types.sizeType), type);
  if (from == Pointer && to == Pointer)
    return f.builder.createBitcast(value, type);
  if (from == Float && to == Int && !f.module.opts.StrictFloatCastOverflow)
    return f.builder
        .createIntrinsic(cir::isSigned(type) ? "fptosi.sat" : "fptoui.sat",
                         type, value)
        .getResult();
  // By the sort that is converted, and then by the sort of the result.
  static constexpr K kinds[][4] = {
      {K::integral, K::int_to_bool, K::int_to_float, K::int_to_ptr},
      {K::bool_to_int, K::bitcast, K::bool_to_float},
      {K::float_to_int, K::float_to_bool, K::floating},
      {K::ptr_to_int, K::ptr_to_bool}};
  return f.builder.createCast(kinds[from][to], value, type);
}

/// Converts each part of a complex number as a real one.
static Value convertParts(FunctionGen &f, Value value, cir::ComplexType type) {
  Builder &builder = f.builder;
  mlir::Type part =
      mlir::cast<cir::ComplexType>(value.getType()).getElementType();
  Value real = convert(f, builder.make<cir::ComplexRealOp>(part, value),
                       type.getElementType());
  Value imag = convert(f, builder.make<cir::ComplexImagOp>(part, value),
                       type.getElementType());
  return builder.make<cir::ComplexCreateOp>(type, {real, imag});
}

Value CIRGen::convert(FunctionGen &f, Value value, mlir::Type type) {
  using K = cir::CastKind;
  Builder &builder = f.builder;
  if (value.getType() == type)
    return value;
  if (cir::isMemberPointer(value.getType()))
    return convertMemberPointer(f, value, type);
  if (auto vector = mlir::dyn_cast<cir::VectorType>(type);
      vector && !mlir::isa<cir::VectorType>(value.getType()))
    return builder.make<cir::VecSplatOp>(
        type, convert(f, value, vector.getElementType()));

  Sort from = getSort(value.getType()), to = getSort(type);
  if (from < IntComplex && to < IntComplex)
    return convertReal(f, value, from, type, to);
  if (from < IntComplex)
    return builder.createCast(
        to == IntComplex ? K::int_to_complex : K::float_to_complex,
        convert(f, value, mlir::cast<cir::ComplexType>(type).getElementType()),
        type);
  bool isInt = from == IntComplex;
  if (to == Bool)
    return builder.createCast(
        isInt ? K::int_complex_to_bool : K::float_complex_to_bool, value, type);
  if (to == IntComplex && !isInt && !f.module.opts.StrictFloatCastOverflow)
    return convertParts(f, value, mlir::cast<cir::ComplexType>(type));
  if (to == IntComplex)
    return builder.createCast(
        isInt ? K::int_complex : K::float_complex_to_int_complex, value, type);
  if (to == FloatComplex)
    return builder.createCast(isInt ? K::int_complex_to_float_complex
                                    : K::float_complex,
                              value, type);
  return convert(
      f,
      builder.createCast(
          isInt ? K::int_complex_to_real : K::float_complex_to_real, value,
          mlir::cast<cir::ComplexType>(value.getType()).getElementType()),
      type);
}

/// Reads the bytes of \p value as \p type. A vector of three has a fourth
/// element's room, so the two need not have as many bits.
static Value reinterpret(FunctionGen &f, Value value, QualType from,
                         QualType to) {
  auto isPadded = [](QualType type) {
    const auto *vector = type->getAs<VectorType>();
    return vector ? !llvm::isPowerOf2_32(vector->getNumElements())
                  : type->isBitIntType();
  };
  if (!isPadded(from) && !isPadded(to) && !from->isAnyComplexType() &&
      !to->isAnyComplexType())
    return f.builder.createBitcast(value, f.getType(to));
  Address slot = f.createTemporary(from);
  f.builder.createStore(value, slot);
  return f.builder.createLoad(f.builder.retype(slot, f.getType(to)));
}

/// Goes through memory, but for the cast of a temporary vector to one of a
/// single lane, with which <arm_neon.h> ends an intrinsic. SROA would make that
/// lane an integer, and so move the work to the general registers.
static Value emitBitCastBuiltin(FunctionGen &f, const CastExpr *e) {
  auto isFullVector = [&](const Expr *value) {
    return value->getType()->isVectorType() &&
           getWidth(f.getType(value)) == f.ast.getTypeSize(value->getType());
  };
  const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(e->getSubExpr());
  if (temporary && isFullVector(temporary) && isFullVector(e) &&
      e->getType()->castAs<VectorType>()->getNumElements() == 1)
    return f.builder.createBitcast(emitValue(f, temporary->getSubExpr()),
                                   f.getType(e));
  return f.builder.createLoad(
      f.builder.retype(emitPlace(f, e->getSubExpr()).address, f.getType(e)));
}

Value CIRGen::emitCast(FunctionGen &f, const CastExpr *e) {
  const Expr *operand = e->getSubExpr();
  if (e->getCastKind() == CK_LValueToRValue) {
    if (f.module.lang.CPlusPlus)
      return emitValue(f, operand);
    Place place = emitAccessedPlace(f, operand, Access::Load);
    At at(f, operand);
    return e->getType()->isVoidType()
               ? Value()
               : loadChecked(f, place, operand->getExprLoc());
  }
  if (isa<ExplicitCastExpr>(e))
    emitCastType(f, e->getType());
  if (e->getType()->isVoidType()) {
    emitIgnored(f, operand);
    return {};
  }

  mlir::Type type = f.getType(e);
  switch (e->getCastKind()) {
  case CK_ArrayToPointerDecay:
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    return emitPointer(f, e).pointer;
  case CK_BaseToDerived:
    return convertToDerived(f, e, emitValue(f, operand));
  case CK_Dynamic:
    return emitDynamicCast(f, e, emitValue(f, operand));
  case CK_BaseToDerivedMemberPointer:
  case CK_DerivedToBaseMemberPointer:
    return emitMemberPointerCast(f, e);
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
    return f.builder.createBitcast(emitPlace(f, operand).address.pointer, type);
  case CK_NullToPointer:
  case CK_NullToMemberPointer:
    checkNullIsZero(f.module, e->getType(), e->getExprLoc());
    if (operand->getType()->isNullPtrType())
      emitIgnored(f, operand);
    return f.builder.getConstant(getNullConstant(f.module, e->getType()));
  case CK_BitCast:
    return reinterpret(f, emitValue(f, operand), operand->getType(),
                       e->getType());
  case CK_LValueToRValueBitCast:
    return emitBitCastBuiltin(f, e);
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
  case CK_MemberPointerToBoolean:
    return emitCondition(f, operand);
  case CK_BooleanToSignedIntegral:
    return f.builder.createUnary<cir::MinusOp>(
        convert(f, emitValue(f, operand), type));
  case CK_IntegralCast:
    if (const auto *literal = dyn_cast<IntegerLiteral>(operand);
        literal && literal->getValue().isSignBitClear() &&
        f.sanitizers.empty() && mlir::isa<cir::IntType>(type))
      return f.builder.getConstant(cir::IntAttr::get(
          type, literal->getValue().zextOrTrunc(
                    mlir::cast<cir::IntType>(type).getWidth())));
    return convertChecked(f, e, emitValue(f, operand));
  case CK_NoOp:
  case CK_UserDefinedConversion:
  case CK_ReinterpretMemberPointer:
  case CK_AtomicToNonAtomic:
  case CK_NonAtomicToAtomic:
  case CK_AddressSpaceConversion:
  case CK_IntegralToPointer:
  case CK_PointerToIntegral:
  case CK_VectorSplat:
  case CK_IntegralRealToComplex:
  case CK_IntegralComplexToReal:
  case CK_IntegralComplexToBoolean:
  case CK_IntegralComplexCast:
    return convert(f, emitValue(f, operand), type);
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
  case CK_FloatingToBoolean:
  case CK_FloatingCast:
  case CK_FloatingRealToComplex:
  case CK_FloatingComplexToReal:
  case CK_FloatingComplexToBoolean:
  case CK_FloatingComplexCast:
  case CK_FloatingComplexToIntegralComplex:
  case CK_IntegralComplexToFloatingComplex: {
    FPScope scope(f, e);
    return convertChecked(f, e, emitValue(f, operand));
  }
  default:
    return f.unsupported(e, llvm::Twine("the cast '") + e->getCastKindName() +
                                "'");
  }
}

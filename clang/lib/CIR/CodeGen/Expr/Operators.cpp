//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// C's operators on scalars: which operands they evaluate, in which types, and
// what they store.
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "Atomics.h"
#include "Checks/Checks.h"
#include "Expressions.h"
#include "Function/VariableLengths.h"

using namespace clang;
using namespace clang::CIRGen;

//===----------------------------------------------------------------------===//
// Pointers
//===----------------------------------------------------------------------===//

Value CIRGen::emitPointerStep(FunctionGen &f, Value pointer, QualType pointee,
                              Value count, bool backwards) {
  Builder &builder = f.builder;
  bool wraps = f.module.lang.PointerOverflowDefined;
  bool isForwards = !backwards && !cir::isSigned(count.getType());
  bool isVariable = pointee->isVariableArrayType();
  if (backwards || isVariable || mlir::isa<cir::BoolType>(count.getType()))
    count = builder.createIntCast(count, f.module.types.ptrDiffType);
  if (backwards)
    count = builder.createUnary<cir::MinusOp>(count);
  if (isVariable) {
    auto product = builder.createBinary<cir::MulOp>(
        count,
        builder.createIntCast(getElementCount(f, pointee), count.getType()));
    product.setNoSignedWrap(!wraps);
    count = product;
  }
  cir::PtrStrideOp step = builder.createStride(pointer, count);
  step.setNuw(isForwards && !wraps);
  return step;
}

Value CIRGen::emitPointerArithmetic(FunctionGen &f, const BinaryOperator *e,
                                    Value lhs, Value rhs) {
  Builder &builder = f.builder;
  const Expr *pointer = e->getLHS();
  if (!mlir::isa<cir::PointerType>(lhs.getType())) {
    std::swap(lhs, rhs);
    pointer = e->getRHS();
  }
  QualType pointee =
      pointer->getType().getAtomicUnqualifiedType()->getPointeeType();
  if (mlir::isa<cir::PointerType>(rhs.getType())) {
    mlir::Type type = f.getType(e);
    Value count = builder.make<cir::PtrDiffOp>(
        type, {lhs, builder.createBitcast(rhs, lhs.getType())});
    if (!pointee->isVariableArrayType())
      return count;
    return builder.createBinary<cir::DivOp>(
        count, builder.createIntCast(getElementCount(f, pointee), type));
  }
  bool backwards = e->getOpcode() == BO_Sub || e->getOpcode() == BO_SubAssign;
  checkIndex(f, e, pointer, pointer == e->getLHS() ? e->getRHS() : e->getLHS(),
             rhs, backwards);
  checkPointerStep(f, e->getExprLoc(), lhs, pointee, rhs, backwards);
  // `(char *)0 + n` is GNU C's way to make a pointer from an integer.
  if (BinaryOperator::isNullPointerArithmeticExtension(
          f.ast, e->getOpcode(), e->getLHS(), e->getRHS()))
    return convert(f, rhs, lhs.getType());
  return emitPointerStep(f, lhs, pointee, rhs, backwards);
}

//===----------------------------------------------------------------------===//
// Binary operators
//===----------------------------------------------------------------------===//

/// Emits \p e in its evaluation type, with no rounding between its operators.
static Value emitUnrounded(FunctionGen &f, const Expr *e) {
  e = e->IgnoreParens();
  QualType type = getEvaluationType(f.ast, e->getType());
  if (const auto *binary = dyn_cast<BinaryOperator>(e);
      binary && (binary->isAdditiveOp() || binary->isMultiplicativeOp())) {
    At at(f, e);
    Value lhs = emitUnrounded(f, binary->getLHS());
    return emitArithmetic(f, binary->getOpcode(), lhs,
                          emitUnrounded(f, binary->getRHS()), type, e);
  }
  if (const auto *unary = dyn_cast<UnaryOperator>(e);
      unary && unary->getOpcode() == UO_Minus && !type->isAnyComplexType()) {
    Value operand = emitUnrounded(f, unary->getSubExpr());
    FPScope scope(f, e);
    return f.builder.createUnary<cir::FNegOp>(operand);
  }
  return convert(f, emitValue(f, e), f.getType(type));
}

static bool hasExcessPrecision(FunctionGen &f, QualType type) {
  return type->hasFloatingRepresentation() &&
         !f.ast.hasSameType(getEvaluationType(f.ast, type), type);
}

Value CIRGen::emitBinary(FunctionGen &f, const BinaryOperator *e) {
  if (hasExcessPrecision(f, e->getType()))
    return convert(f, emitUnrounded(f, e), f.getType(e));
  Value lhs = emitValue(f, e->getLHS());
  Value rhs = emitValue(f, e->getRHS());
  if (mlir::isa<cir::PointerType>(lhs.getType()) ||
      mlir::isa<cir::PointerType>(rhs.getType()))
    return emitPointerArithmetic(f, e, lhs, rhs);
  return emitArithmetic(f, e->getOpcode(), lhs, rhs, e->getType(), e);
}

static Value compareElements(FunctionGen &f, cir::CmpOpKind kind, Value lhs,
                             Value rhs, mlir::Type type) {
  auto op = f.builder.make<cir::VecCmpOp>(type, {lhs, rhs});
  op.setKind(kind);
  return f.builder.withFP(op);
}

Value CIRGen::emitComparison(FunctionGen &f, const BinaryOperator *e) {
  using K = cir::CmpOpKind;
  Builder &builder = f.builder;
  Value lhs = emitValue(f, e->getLHS());
  Value rhs = emitValue(f, e->getRHS());
  std::optional<FPScope> scope;
  if (e->getLHS()->getType()->hasFloatingRepresentation())
    scope.emplace(f, e);
  if (mlir::isa<cir::ComplexType>(rhs.getType()))
    lhs = convert(f, lhs, rhs.getType());
  rhs = convert(f, rhs, lhs.getType());

  if (e->isLogicalOp()) {
    Value zero = builder.getZero(lhs.getType());
    lhs = compareElements(f, K::ne, lhs, zero, f.getType(e));
    rhs = compareElements(f, K::ne, rhs, zero, f.getType(e));
    return e->getOpcode() == BO_LAnd
               ? Value(builder.createBinary<cir::AndOp>(lhs, rhs))
               : builder.createBinary<cir::OrOp>(lhs, rhs);
  }
  // In the order of the operators, from BO_LT.
  static constexpr K kinds[] = {K::lt, K::gt, K::le, K::ge, K::eq, K::ne};
  K kind = kinds[e->getOpcode() - BO_LT];
  if (e->getType()->isVectorType())
    return compareElements(f, kind, lhs, rhs, f.getType(e));
  if (mlir::isa<cir::VectorType>(lhs.getType())) {
    f.module.unsupported(e->getOperatorLoc(),
                         "an AltiVec comparison of whole vectors");
    return builder.getPoison(builder.boolType);
  }
  return builder.createCompare(kind, lhs, rhs);
}

//===----------------------------------------------------------------------===//
// Updates
//===----------------------------------------------------------------------===//

/// Replaces the value of \p place by what \p compute makes of it, and returns
/// the old value and the new. On an integer that is to apply \p fetch, if there
/// is one, with what \p getOperand emits.
static std::pair<Value, Value> update(FunctionGen &f, const Expr *e,
                                      const Place &place,
                                      llvm::function_ref<Value(Value)> compute,
                                      std::optional<cir::AtomicFetchKind> fetch,
                                      llvm::function_ref<Value()> getOperand) {
  if (!place.type->isAtomicType()) {
    Value old = loadChecked(f, place, e->getExprLoc());
    return {old, store(f, compute(old), place)};
  }
  QualType type = place.type.getAtomicUnqualifiedType();
  if (fetch && type->isIntegerType() && !type->isBooleanType() &&
      !type->isBitIntType())
    if (Value old = tryAtomicFetch(f, place, *fetch,
                                   convert(f, getOperand(), f.getType(type)))) {
      // The instruction wraps, so the value that is worked out again must too.
      Value operand = convert(f, getOperand(), old.getType());
      static constexpr BinaryOperatorKind opcodes[] = {BO_Add, BO_Sub, BO_And,
                                                       BO_Xor, BO_Or};
      return {old, emitArithmetic(f, opcodes[llvm::to_underlying(*fetch)], old,
                                  operand, f.ast.UnsignedIntTy, nullptr)};
    }
  return emitAtomicUpdate(f, place, compute);
}

static std::optional<cir::AtomicFetchKind>
getFetchKind(BinaryOperatorKind opcode) {
  switch (opcode) {
  case BO_Add:
    return cir::AtomicFetchKind::Add;
  case BO_Sub:
    return cir::AtomicFetchKind::Sub;
  case BO_And:
    return cir::AtomicFetchKind::And;
  case BO_Xor:
    return cir::AtomicFetchKind::Xor;
  case BO_Or:
    return cir::AtomicFetchKind::Or;
  default:
    return std::nullopt;
  }
}

/// An atomic instruction cannot tell that it overflows.
static bool checksAtomicOverflow(FunctionGen &f, QualType type) {
  return type->isUnsignedIntegerType()
             ? f.sanitizers.has(SanitizerKind::UnsignedIntegerOverflow)
             : f.module.lang.getSignedOverflowBehavior() ==
                   LangOptions::SOB_Trapping;
}

static std::pair<Value, Place>
emitCompoundAssignment(FunctionGen &f, const CompoundAssignOperator *e) {
  BinaryOperatorKind opcode =
      BinaryOperator::getOpForCompoundAssignment(e->getOpcode());
  QualType type = e->getComputationResultType().getAtomicUnqualifiedType();
  bool isUnrounded = hasExcessPrecision(f, type);
  if (isUnrounded)
    type = getEvaluationType(f.ast, type);
  Value rhs =
      isUnrounded ? emitUnrounded(f, e->getRHS()) : emitValue(f, e->getRHS());
  Place place = emitAccessedPlace(f, e->getLHS(), Access::Store);

  auto compute = [&](Value old) {
    if (type->isPointerType())
      return convert(f, emitPointerArithmetic(f, e, old, rhs), old.getType());
    std::optional<FPScope> scope;
    if (type->hasFloatingRepresentation())
      scope.emplace(f, e);
    Value lhs =
        type->isAnyComplexType() ? old : convert(f, old, f.getType(type));
    return convertForStore(f, e, e->getLHS(),
                           emitArithmetic(f, opcode, lhs, rhs, type, e), type);
  };
  bool mayFetch = type->isIntegerType() && !checksAtomicOverflow(f, type);
  return {update(f, e, place, compute,
                 mayFetch ? getFetchKind(opcode) : std::nullopt,
                 [&] { return rhs; })
              .second,
          place};
}

static Value step(FunctionGen &f, const UnaryOperator *e, Value old,
                  QualType type) {
  Builder &builder = f.builder;
  bool isUp = e->isIncrementOp();
  mlir::Type intType = f.module.types.intType;
  if (type->isPointerType()) {
    Value count = builder.getInt(intType, isUp ? 1 : -1);
    checkPointerStep(f, e->getExprLoc(), old, type->getPointeeType(), count,
                     /*backwards=*/false);
    return emitPointerStep(f, old, type->getPointeeType(), count);
  }
  if (type->isBooleanType())
    return isUp ? builder.getBool(true) : builder.createUnary<cir::NotOp>(old);
  if (type->isAnyComplexType() || type->hasFloatingRepresentation()) {
    FPScope scope(f, e);
    QualType wide = type->isHalfType() ? f.ast.FloatTy : type;
    Value lhs = convert(f, old, f.getType(wide));
    return convert(f,
                   emitArithmetic(f, BO_Add, lhs,
                                  builder.getInt(intType, isUp ? 1 : -1), wide,
                                  e),
                   old.getType());
  }
  if (f.checksArithmetic() && type->isIntegerType()) {
    QualType wide = f.ast.isPromotableIntegerType(type)
                        ? f.ast.getPromotedIntegerType(type)
                        : type;
    Value lhs = convert(f, old, f.getType(wide));
    Value result = emitArithmetic(f, isUp ? BO_Add : BO_Sub, lhs,
                                  builder.getInt(lhs.getType(), 1), wide, e);
    return convertForStore(f, e, e->getSubExpr(), result, wide);
  }
  bool isExact = e->canOverflow() && type->isSignedIntegerOrEnumerationType() &&
                 !f.module.lang.isSignedOverflowDefined();
  auto finish = [&](auto op) -> Value {
    op.setNoSignedWrap(isExact);
    return op;
  };
  return isUp ? finish(builder.createUnary<cir::IncOp>(old))
              : finish(builder.createUnary<cir::DecOp>(old));
}

static std::pair<Value, Place> emitStep(FunctionGen &f,
                                        const UnaryOperator *e) {
  Place place = emitPlace(f, e->getSubExpr());
  QualType type = e->getSubExpr()->getType().getAtomicUnqualifiedType();
  auto [before, after] = update(
      f, e, place, [&](Value old) { return step(f, e, old, type); },
      checksAtomicOverflow(f, type)
          ? std::nullopt
          : getFetchKind(e->isIncrementOp() ? BO_Add : BO_Sub),
      [&] { return f.builder.getInt(f.getType(type), 1); });
  return {e->isPrefix() ? after : before, place};
}

static std::pair<Value, Place> emitAssignment(FunctionGen &f,
                                              const BinaryOperator *e) {
  // A check sees the conversion to a bit-field's type and its width as one.
  // As in stock Clang, a value computed in that very type has no check.
  const Expr *source = e->getRHS();
  const auto *cast = dyn_cast<ImplicitCastExpr>(source);
  bool isChecked =
      cast && !f.sanitizers.empty() && e->getLHS()->refersToBitField();
  if (isChecked && cast->getCastKind() == CK_IntegralCast)
    source = cast->getSubExpr();
  Value value = emitValue(f, source);
  Place place = emitAccessedPlace(f, e->getLHS(), Access::Store);
  if (isChecked)
    value = convertForStore(f, e, e->getLHS(), value, source->getType());
  return {store(f, value, place), place};
}

bool CIRGen::isUpdate(const Expr *e) {
  if (const auto *binary = dyn_cast<BinaryOperator>(e))
    return binary->isAssignmentOp();
  const auto *unary = dyn_cast<UnaryOperator>(e);
  return unary && unary->isIncrementDecrementOp();
}

std::pair<Value, Place> CIRGen::emitUpdate(FunctionGen &f, const Expr *e) {
  if (const auto *unary = dyn_cast<UnaryOperator>(e))
    return emitStep(f, unary);
  if (const auto *compound = dyn_cast<CompoundAssignOperator>(e))
    return emitCompoundAssignment(f, compound);
  return emitAssignment(f, cast<BinaryOperator>(e));
}

//===----------------------------------------------------------------------===//
// Unary operators
//===----------------------------------------------------------------------===//

static Value negate(FunctionGen &f, Value value, bool isExact) {
  if (cir::isFloat(cir::getScalarType(value.getType())))
    return f.builder.createUnary<cir::FNegOp>(value);
  auto op = f.builder.createUnary<cir::MinusOp>(value);
  op.setNoSignedWrap(isExact);
  return op;
}

static Value emitComplexUnary(FunctionGen &f, UnaryOperatorKind opcode,
                              Value value) {
  mlir::Type part =
      mlir::cast<cir::ComplexType>(value.getType()).getElementType();
  Value real = f.builder.make<cir::ComplexRealOp>(part, value);
  if (opcode == UO_Real)
    return real;
  Value imag = f.builder.make<cir::ComplexImagOp>(part, value);
  if (opcode == UO_Imag)
    return imag;
  if (opcode == UO_Minus)
    real = negate(f, real, false);
  return f.builder.make<cir::ComplexCreateOp>(value.getType(),
                                              {real, negate(f, imag, false)});
}

Value CIRGen::emitUnary(FunctionGen &f, const UnaryOperator *e) {
  if (e->isIncrementDecrementOp())
    return emitStep(f, e).first;
  UnaryOperatorKind opcode = e->getOpcode();
  const Expr *operand = e->getSubExpr();
  if (e->isGLValue() && operand->getType()->isAnyComplexType())
    return load(f, emitPlace(f, e));
  Value value = emitValue(f, operand);
  if (opcode == UO_Plus)
    return value;
  std::optional<FPScope> scope;
  if (operand->getType()->hasFloatingRepresentation())
    scope.emplace(f, e);
  if (mlir::isa<cir::ComplexType>(value.getType()))
    return emitComplexUnary(f, opcode, value);
  switch (opcode) {
  case UO_Minus:
    if (f.checksArithmetic() && e->getType()->isIntegerType())
      return emitArithmetic(f, BO_Sub, f.builder.getZero(value.getType()),
                            value, e->getType(), e);
    return negate(f, value,
                  e->getType()->isSignedIntegerOrEnumerationType() &&
                      !f.module.lang.isSignedOverflowDefined());
  case UO_Not:
    return f.builder.createUnary<cir::NotOp>(value);
  case UO_LNot:
    return compareElements(f, cir::CmpOpKind::eq, value,
                           f.builder.getZero(value.getType()), f.getType(e));
  case UO_Imag:
    return f.builder.getZero(value.getType());
  default:
    return value;
  }
}

//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The checks of operators and conversions on numbers.
//
//===----------------------------------------------------------------------===//

#include "CheckReport.h"
#include "Checks.h"
#include "Expr/Calls.h"
#include "Expr/Expressions.h"
#include "clang/AST/ParentMapContext.h"

using namespace clang;
using namespace clang::CIRGen;
using cir::CmpOpKind;

static constexpr Handler addOverflow = {"add_overflow", 0},
                         divremOverflow = {"divrem_overflow", 3},
                         floatCastOverflow = {"float_cast_overflow", 5},
                         implicitConversion = {"implicit_conversion", 7},
                         mulOverflow = {"mul_overflow", 12},
                         negateOverflow = {"negate_overflow", 13},
                         shiftOutOfBounds = {"shift_out_of_bounds", 20},
                         subOverflow = {"sub_overflow", 21},
                         lengthNotPositive = {"vla_bound_not_positive", 24};

static unsigned getWidth(Value value) {
  return cast<cir::IntType>(value.getType()).getWidth();
}

static Value compareTo(Builder &b, CmpOpKind kind, Value value, int64_t other) {
  return b.createCompare(kind, value, b.getInt(value.getType(), other));
}

static Value asUnsigned(FunctionGen &f, Value value) {
  return f.builder.createIntCast(value,
                                 f.module.types.getInt(getWidth(value), false));
}

/// Returns whether \p kind is on, and no ignore list names \p type for it.
static bool appliesTo(FunctionGen &f, SanitizerMask kind, QualType type) {
  return f.sanitizers.has(kind) && !f.ast.isTypeIgnoredBySanitizer(kind, type);
}

//===----------------------------------------------------------------------===//
// Overflow
//===----------------------------------------------------------------------===//

/// Returns whether `-fsanitize-undefined-ignore-overflow-pattern` names \p e.
static bool isExcludedIdiom(FunctionGen &f, const Expr *e) {
  if (const auto *binary = dyn_cast<BinaryOperator>(e))
    return binary->hasExcludedOverflowPattern();
  const auto *unary = dyn_cast<UnaryOperator>(e);
  if (!unary || !e->getType()->isUnsignedIntegerType())
    return false;
  const LangOptions &lang = f.module.lang;
  if (unary->getOpcode() == UO_Minus)
    return lang.isOverflowPatternExcluded(LangOptions::NegUnsignedConst) &&
           e->isIntegerConstantExpr(f.ast);
  return unary->getOpcode() == UO_PostDec &&
         lang.isOverflowPatternExcluded(LangOptions::PostDecrInWhile) &&
         llvm::any_of(f.ast.getParents(*e), [](const DynTypedNode &parent) {
           return parent.get<WhileStmt>();
         });
}

/// Returns what the function of `-ftrapv-handler` puts in place of a result.
static Value callOverflowHandler(FunctionGen &f, const Operation &operation) {
  Builder &b = f.builder;
  QualType wide = f.ast.LongLongTy, narrow = f.ast.SignedCharTy;
  mlir::Type type = operation.lhs.getType();
  unsigned code = operation.opcode == BO_Add   ? 1
                  : operation.opcode == BO_Sub ? 2
                                               : 3;
  FunctionProtoType::ExtProtoInfo info;
  info.Variadic = true;
  QualType handler =
      f.ast.getFunctionType(wide, {wide, wide, narrow, narrow}, info);
  Value result = emitCallOf(
      f,
      f.module.symbols.getRuntimeFunction(f.module.lang.OverflowHandler,
                                          handler),
      handler->castAs<FunctionType>(), nullptr,
      {{b.createIntCast(operation.lhs, f.getType(wide)), wide},
       {b.createIntCast(operation.rhs, f.getType(wide)), wide},
       {b.getInt(f.getType(narrow), code << 1 | cir::isSigned(type)), narrow},
       {b.getInt(f.getType(narrow), getWidth(operation.lhs)), narrow}});
  result.getDefiningOp<cir::CallOp>().removeArgAttrsAttr();
  return b.createIntCast(result, type);
}

template <typename OpT>
static Value checkOverflow(FunctionGen &f, const Operation &operation,
                           const Handler &handler) {
  auto [e, opcode, type, lhs, rhs] = operation;
  bool isSigned = cir::isSigned(lhs.getType());
  SanitizerMask kind = isSigned ? SanitizerKind::SignedIntegerOverflow
                                : SanitizerKind::UnsignedIntegerOverflow;
  bool reports = appliesTo(f, kind, type) && !isExcludedIdiom(f, e);
  if (!reports && !(isSigned && f.module.lang.getSignedOverflowBehavior() ==
                                    LangOptions::SOB_Trapping))
    return {};

  Builder &b = f.builder;
  b.ensureReachable();
  auto op = OpT::create(b, b.loc, lhs.getType(), b.boolType, lhs, rhs);
  if (!f.module.lang.OverflowHandler.empty())
    return b.createTernary(
        op.getOverflow(), lhs.getType(),
        [&] { return callOverflowHandler(f, operation); },
        [&] { return op.getResult(); });
  if (!reports) {
    emitTrapIf(f, op.getOverflow(), handler,
               f.module.optimizes() && !f.decl->hasAttr<OptimizeNoneAttr>());
    return op.getResult();
  }
  const auto *unary = dyn_cast<UnaryOperator>(e);
  const auto *absolute = dyn_cast<CallExpr>(e);
  bool negates = absolute || (unary && unary->getOpcode() == UO_Minus);
  Value operands[] = {lhs, rhs};
  Check(f, negates ? negateOverflow : handler,
        (absolute ? absolute->getArg(0) : e)->getExprLoc())
      .failsIf(kind, op.getOverflow())
      .type(type)
      .emit(ArrayRef(operands).drop_front(negates));
  return op.getResult();
}

//===----------------------------------------------------------------------===//
// Division and shifts
//===----------------------------------------------------------------------===//

static void checkDivision(FunctionGen &f, const Operation &operation) {
  auto [e, opcode, type, lhs, rhs] = operation;
  Builder &b = f.builder;
  Check check(f, divremOverflow, e->getExprLoc());
  SanitizerMask byZero = cir::isFloat(rhs.getType())
                             ? SanitizerKind::FloatDivideByZero
                             : SanitizerKind::IntegerDivideByZero;
  if (f.sanitizers.has(byZero))
    check.failsIf(byZero, isZero(b, rhs));
  if (cir::isSigned(lhs.getType()) &&
      appliesTo(f, SanitizerKind::SignedIntegerOverflow, type)) {
    Value least = b.getConstant(cir::IntAttr::get(
        lhs.getType(), llvm::APInt::getSignedMinValue(getWidth(lhs))));
    Value isLeast = b.createCompare(CmpOpKind::eq, lhs, least);
    check.failsIf(SanitizerKind::SignedIntegerOverflow,
                  b.createBinary<cir::AndOp>(
                      isLeast, compareTo(b, CmpOpKind::eq, rhs, -1)));
  }
  check.type(type).emit({lhs, rhs});
}

/// Returns whether a left shift by a valid amount loses a bit. The sign bit of
/// a signed number counts as lost in C.
static Value losesBits(FunctionGen &f, Value lhs, Value rhs) {
  Builder &b = f.builder;
  Value bits = asUnsigned(f, lhs);
  Value amount = b.createIntCast(rhs, bits.getType());
  Value top = b.createShift(
      /*left=*/false, bits,
      b.createBinary<cir::SubOp>(b.getInt(bits.getType(), getWidth(lhs) - 1),
                                 amount));
  return compareTo(b, CmpOpKind::gt, top,
                   !cir::isSigned(lhs.getType()) || f.module.lang.CPlusPlus);
}

static void checkShift(FunctionGen &f, const Operation &operation) {
  Value lhs = operation.lhs, rhs = operation.rhs;
  bool isSigned = cir::isSigned(lhs.getType());
  SanitizerMask base =
      isSigned ? SanitizerKind::ShiftBase : SanitizerKind::UnsignedShiftBase;
  bool checksBase = operation.opcode == BO_Shl && f.sanitizers.has(base) &&
                    !(isSigned && (f.module.lang.isSignedOverflowDefined() ||
                                   f.module.lang.CPlusPlus20));
  bool checksAmount = f.sanitizers.has(SanitizerKind::ShiftExponent);
  if (!checksBase && !checksAmount)
    return;

  // The type of the amount may be too narrow to hold the width.
  Builder &b = f.builder;
  unsigned amountBits = getWidth(rhs) - cir::isSigned(rhs.getType());
  uint64_t most = std::min<uint64_t>(getWidth(lhs) - 1,
                                     llvm::maxUIntN(std::min(amountBits, 32U)));
  Value isTooFar = compareTo(b, CmpOpKind::gt, asUnsigned(f, rhs), most);
  const auto *e = cast<BinaryOperator>(operation.e);
  Check check(f, shiftOutOfBounds, e->getExprLoc());
  if (checksAmount)
    check.failsIf(SanitizerKind::ShiftExponent, isTooFar);
  if (checksBase)
    check.failsIf(base,
                  b.createTernary(
                      isTooFar, b.boolType, [&] { return b.getBool(false); },
                      [&] { return losesBits(f, lhs, rhs); }));
  check.type(e->getLHS()->getType())
      .type(e->getRHS()->getType())
      .emit({lhs, rhs});
}

Value CIRGen::checkOperation(FunctionGen &f, const Operation &operation) {
  if (!f.checksArithmetic())
    return {};
  mlir::Type type = operation.lhs.getType();
  if (operation.opcode == BO_Div && cir::isFloat(type))
    checkDivision(f, operation);
  if (!isa<cir::IntType>(type))
    return {};
  switch (operation.opcode) {
  case BO_Add:
    return checkOverflow<cir::AddOverflowOp>(f, operation, addOverflow);
  case BO_Sub:
    return checkOverflow<cir::SubOverflowOp>(f, operation, subOverflow);
  case BO_Mul:
    return checkOverflow<cir::MulOverflowOp>(f, operation, mulOverflow);
  case BO_Div:
  case BO_Rem:
    checkDivision(f, operation);
    return {};
  case BO_Shl:
  case BO_Shr:
    checkShift(f, operation);
    return {};
  default:
    return {};
  }
}

void CIRGen::checkLength(FunctionGen &f, const Expr *e, Value length) {
  if (!f.sanitizers.has(SanitizerKind::VLABound))
    return;
  if (isa<cir::BoolType>(length.getType()))
    length = f.builder.createIntCast(length, f.builder.byteType);
  Check(f, lengthNotPositive, e->getBeginLoc())
      .failsIf(SanitizerKind::VLABound,
               compareTo(f.builder, CmpOpKind::le, length, 0))
      .type(e->getType())
      .emit(length);
}

//===----------------------------------------------------------------------===//
// Conversions
//===----------------------------------------------------------------------===//

/// Returns the nearest number of \p format past \p limit that does not truncate
/// to an integer within it.
static llvm::APFloat getFirstOutside(const llvm::APSInt &limit, bool isUpper,
                                     const llvm::fltSemantics &format) {
  llvm::APInt outside = limit.extend(limit.getBitWidth() + 2);
  llvm::APFloat result(format);
  result.convertFromAPInt(isUpper ? outside + 1 : outside - 1,
                          /*IsSigned=*/true,
                          isUpper ? llvm::RoundingMode::TowardPositive
                                  : llvm::RoundingMode::TowardNegative);
  return result;
}

static void checkFloatCast(FunctionGen &f, Value value, QualType from,
                           QualType to, SourceLocation loc) {
  const llvm::fltSemantics *format = cir::getFloatSemantics(value.getType());
  if (!f.sanitizers.has(SanitizerKind::FloatCastOverflow) || !format ||
      !to->isIntegerType() || to->isBooleanType())
    return;
  Builder &b = f.builder;
  unsigned width = f.ast.getIntWidth(to);
  bool isUnsigned = to->isUnsignedIntegerOrEnumerationType();
  auto isWithin = [&](const llvm::APSInt &limit, bool isUpper) {
    Value bound = b.getConstant(cir::FPAttr::get(
        value.getType(), getFirstOutside(limit, isUpper, *format)));
    return b.createCompare(isUpper ? CmpOpKind::lt : CmpOpKind::gt, value,
                           bound);
  };
  Value low = isWithin(llvm::APSInt::getMinValue(width, isUnsigned), false);
  Value high = isWithin(llvm::APSInt::getMaxValue(width, isUnsigned), true);
  Check(f, floatCastOverflow, loc)
      .failsIf(SanitizerKind::FloatCastOverflow,
               b.createUnary<cir::NotOp>(b.createBinary<cir::AndOp>(low, high)))
      .type(from)
      .type(to)
      .emit(value);
}

namespace {
/// The values are those of the run-time library.
enum ConversionFault : uint8_t {
  UnsignedTruncation = 1,
  SignedTruncation,
  SignChange,
  TruncationOrSignChange
};

/// A value, before and after a conversion that the program does not ask for.
struct Conversion {
  Value before, after;
  QualType from, to;
  SourceLocation loc;
};
} // namespace

static bool isBetweenIntegers(const Conversion &c) {
  return isa<cir::IntType>(c.before.getType()) &&
         isa<cir::IntType>(c.after.getType());
}

static Value isTruncated(Builder &b, const Conversion &c) {
  return b.createCompare(CmpOpKind::ne, c.before,
                         b.createIntCast(c.after, c.before.getType()));
}

static Value changesSign(Builder &b, const Conversion &c) {
  Value wasNegative = compareTo(b, CmpOpKind::lt, c.before, 0);
  return b.createBinary<cir::XorOp>(wasNegative,
                                    compareTo(b, CmpOpKind::lt, c.after, 0));
}

static void report(Check &check, const Conversion &c, ConversionFault fault,
                   unsigned bitFieldWidth = 0) {
  check.type(c.from)
      .type(c.to)
      .number(8, fault)
      .number(32, bitFieldWidth)
      .emit({c.before, c.after});
}

static void checkConversion(FunctionGen &f, const Conversion &c) {
  if (!f.sanitizers.hasOneOf(SanitizerKind::ImplicitIntegerConversion) ||
      !isBetweenIntegers(c))
    return;
  bool fromSigned = cir::isSigned(c.before.getType());
  bool toSigned = cir::isSigned(c.after.getType());
  bool narrows = getWidth(c.after) < getWidth(c.before);
  bool widens = getWidth(c.after) > getWidth(c.before);
  SanitizerMask truncation =
      fromSigned || toSigned ? SanitizerKind::ImplicitSignedIntegerTruncation
                             : SanitizerKind::ImplicitUnsignedIntegerTruncation;
  bool checksTruncation = narrows && appliesTo(f, truncation, c.to);
  // A signed number that survives truncation to a signed type keeps its sign,
  // and a negative one does not survive truncation to an unsigned type.
  bool maySwitchSign = narrows  ? fromSigned ? !checksTruncation : toSigned
                       : widens ? fromSigned && !toSigned
                                : fromSigned != toSigned;
  bool checksSign =
      maySwitchSign &&
      appliesTo(f, SanitizerKind::ImplicitIntegerSignChange, c.to);

  Check check(f, implicitConversion, c.loc);
  if (checksTruncation)
    check.failsIf(truncation, isTruncated(f.builder, c));
  if (checksSign)
    check.failsIf(SanitizerKind::ImplicitIntegerSignChange,
                  changesSign(f.builder, c));
  report(check, c,
         checksSign ? checksTruncation ? TruncationOrSignChange : SignChange
         : fromSigned || toSigned ? SignedTruncation
                                  : UnsignedTruncation);
}

static void checkBitFieldConversion(FunctionGen &f, Conversion c,
                                    unsigned width) {
  if (!f.sanitizers.has(SanitizerKind::ImplicitBitfieldConversion) ||
      !isBetweenIntegers(c))
    return;
  bool isSigned =
      cir::isSigned(c.before.getType()) || cir::isSigned(c.after.getType());
  bool narrows = width < getWidth(c.before);
  mlir::Type field =
      f.module.types.getInt(width, cir::isSigned(c.after.getType()));
  c.after = f.builder.createIntCast(f.builder.createIntCast(c.after, field),
                                    c.after.getType());
  Check check(f, implicitConversion, c.loc);
  check.failsIf(SanitizerKind::ImplicitBitfieldConversion,
                narrows ? isTruncated(f.builder, c)
                        : changesSign(f.builder, c));
  report(check, c,
         !narrows   ? SignChange
         : isSigned ? SignedTruncation
                    : UnsignedTruncation,
         width);
}

Value CIRGen::convertChecked(FunctionGen &f, const CastExpr *e, Value value) {
  if (f.sanitizers.empty())
    return convert(f, value, f.getType(e));
  QualType from = e->getSubExpr()->getType();
  checkFloatCast(f, value, from, e->getType(), e->getExprLoc());
  Value result = convert(f, value, f.getType(e));
  if (const auto *implicit = dyn_cast<ImplicitCastExpr>(e);
      implicit && !implicit->isPartOfExplicitCast())
    checkConversion(f, {value, result, from, e->getType(), e->getExprLoc()});
  return result;
}

Value CIRGen::convertForStore(FunctionGen &f, const Expr *e, const Expr *target,
                              Value value, QualType from) {
  QualType to = target->getType().getAtomicUnqualifiedType();
  if (f.sanitizers.empty())
    return convert(f, value, f.getType(to));
  to = target->getType()->isAtomicType() ? to : target->getType();
  checkFloatCast(f, value, from, to, e->getExprLoc());
  Conversion conversion = {value, convert(f, value, f.getType(to)), from, to,
                           e->getExprLoc()};
  if (const FieldDecl *field = target->getSourceBitField())
    checkBitFieldConversion(f, conversion, field->getBitWidthValue());
  else
    checkConversion(f, conversion);
  return conversion.after;
}
